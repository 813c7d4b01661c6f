import { printable } from '../text/printable.ts';

export interface Input {
  isTerminal(): boolean;
  /** Reads on to the end. Each chunk is valid until the next. */
  chunks(): Iterable<Buffer>;
  /** Reads until the end, until the time is up, or until `keep` says false. */
  readWithin(limitMs: number, keep: (chunk: Buffer) => boolean): Promise<void>;
  /** It is the process's own stdin, which a child can take over. */
  readonly isInheritable: boolean;
}

export interface Output {
  isTerminal(): boolean;
  /** Writes the data as it is. False once the reader has gone, so that a long listing can stop. */
  write(data: string | Uint8Array): boolean;
}

export interface Streams {
  readonly stdin: Input;
  readonly stdout: Output;
  readonly stderr: Output;
}

/** A verb's streams, and the ways to put text on them that keep control characters from a terminal. */
export interface Io extends Streams {
  /** Prints a result on stdout. False once the reader has gone. */
  readonly print: (text: string) => boolean;
  /** Says something to the person, on stderr. */
  readonly inform: (message: string) => void;
  readonly warn: (message: string) => void;
}

export function createIo({ stdin, stdout, stderr }: Streams): Io {
  const inform = (message: string): void => void stderr.write(asLines(message));
  return {
    stdin,
    stdout,
    stderr,
    print: (text) => text === '' || stdout.write(asLines(text)),
    inform,
    warn: (message) => inform(`warning: ${message}`),
  };
}

export function readAll(input: Input): Buffer {
  return Buffer.concat(Array.from(input.chunks(), (chunk) => Buffer.from(chunk)));
}

function asLines(text: string): string {
  const safe = printable(text);
  return safe.endsWith('\n') ? safe : `${safe}\n`;
}
