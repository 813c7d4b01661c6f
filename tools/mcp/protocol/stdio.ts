import { onStopSignal } from '../../lib/process/stop-signals.ts';
import { withCommas } from '../../lib/text/wording.ts';
import { Connection, type Server } from './connection.ts';
import { errorResponse, RpcError } from './messages.ts';

const MAX_LINE_BYTES = 1 << 20;
const NEWLINE = 10;

/**
 * Serves until stdin closes, stdout breaks or a signal comes, and then ends the calls that are running. It takes the
 * process's own streams, because a verb's stdin can only be read by blocking.
 */
export function serveOnStdio(server: Server, log: (message: string) => void): Promise<void> {
  const [stdin, stdout] = [process.stdin, process.stdout];
  const send = (message: object): void => void stdout.write(`${JSON.stringify(message)}\n`);
  const connection = new Connection(server, send, log);
  const tooLong = new RpcError('invalidRequest', `A message has at most ${withCommas(MAX_LINE_BYTES)} bytes.`);
  const feed = lineSplitter((line) => {
    if (line === undefined) send(errorResponse(undefined, tooLong));
    else if (line.trim() !== '') void connection.receive(line);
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
      feed(Buffer.of(NEWLINE));
      close();
    });
  });
}

/** Takes chunks as they come. A line over the limit is not kept in memory, and is given as `undefined`. */
function lineSplitter(onLine: (line: string | undefined) => void): (chunk: Buffer) => void {
  let parts: Buffer[] = [];
  let size = 0;
  const add = (part: Buffer): void => {
    size += part.length;
    if (size <= MAX_LINE_BYTES) parts.push(part);
  };
  return (chunk) => {
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
      add(chunk.subarray(start, end));
      onLine(size <= MAX_LINE_BYTES ? Buffer.concat(parts).toString() : undefined);
      [parts, size, start] = [[], 0, end + 1];
    }
    add(chunk.subarray(start));
  };
}
