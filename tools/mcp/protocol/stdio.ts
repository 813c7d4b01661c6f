import { onStopSignal } from '../../lib/process/stop-signals.ts';
import { lineByLine } from '../../lib/text/lines.ts';
import { withCommas } from '../../lib/text/wording.ts';
import { Connection, type Server } from './connection.ts';
import { errorResponse, RpcError } from './messages.ts';

const MAX_LINE_BYTES = 1 << 20;

/**
 * Serves until stdin closes, stdout breaks or a signal comes, and then ends the calls that are running. It takes the
 * process's own streams, because a verb's stdin can only be read by blocking.
 */
export function serveOnStdio(server: Server, log: (message: string) => void): Promise<void> {
  const [stdin, stdout] = [process.stdin, process.stdout];
  const send = (message: object): void => void stdout.write(`${JSON.stringify(message)}\n`);
  const connection = new Connection(server, send, log);
  const tooLong = new RpcError('invalidRequest', `A message has at most ${withCommas(MAX_LINE_BYTES)} bytes.`);
  const receive = (line: string): void => {
    if (line.trim() !== '') void connection.receive(line);
  };
  const feed = lineByLine(receive, {
    maxBytes: MAX_LINE_BYTES,
    onExcess: () => send(errorResponse(undefined, tooLong)),
  });
  return new Promise((resolve) => {
    const close = (): void => {
      releaseSignals();
      stdin.destroy();
      connection.close();
      resolve();
    };
    const releaseSignals = onStopSignal(close);
    stdout.on('error', close);
    stdin.on('data', feed).on('error', close);
    stdin.on('end', () => {
      feed(Buffer.from('\n'));
      close();
    });
  });
}
