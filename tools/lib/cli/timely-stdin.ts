import { readSync } from 'node:fs';
import { hasErrorCode } from '../errors/errors.ts';
import { sleepSync } from '../process/sleep.ts';

const STDIN = 0;
const CHUNK_BYTES = 1 << 16;

type Keep = (chunk: Buffer) => boolean;

/** `Input.readWithin` for this process's stdin, whose writer may never close it. */
export async function readStdinWithin(limitMs: number, keep: Keep): Promise<void> {
  if (makeNonBlocking()) poll(limitMs, keep);
  else await listen(limitMs, keep);
}

/**
 * `process.stdin` would do this too, but loading its streams takes a fifth as long as starting Node. The handle under
 * it is no public API, so where it fails or is gone, the stream is used after all.
 */
function makeNonBlocking(): boolean {
  if (process.platform === 'win32') return false;
  try {
    const { Pipe, constants } = Reflect.get(process, 'binding')('pipe_wrap');
    return !new Pipe(constants.SOCKET).open(STDIN);
  } catch {
    return false;
  }
}

function poll(limitMs: number, keep: Keep): void {
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  for (const deadline = Date.now() + limitMs; Date.now() < deadline; ) {
    try {
      const size = readSync(STDIN, buffer);
      if (size === 0 || !keep(buffer.subarray(0, size))) return;
    } catch (error) {
      if (!hasErrorCode(error, 'EAGAIN')) throw error;
      sleepSync(1);
    }
  }
}

function listen(limitMs: number, keep: Keep): Promise<void> {
  const { stdin } = process;
  const timer = setTimeout(() => stdin.destroy(), limitMs);
  return new Promise<void>((resolve, reject) => {
    stdin.on('data', (chunk: Buffer) => keep(chunk) || stdin.destroy());
    stdin.on('end', resolve).on('close', resolve).on('error', reject);
  }).finally(() => clearTimeout(timer));
}
