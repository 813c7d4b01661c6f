import { createIo, type Input, type Io, type Output } from './io.ts';

export interface MemoryIo extends Io {
  /** What has been written so far. */
  written(): { readonly stdout: string; readonly stderr: string };
}

/** For a verb that is called in process: `input` is all of stdin, and the output is kept. */
export function memoryIo(input: string | Uint8Array = ''): MemoryIo {
  const stdout: Buffer[] = [];
  const stderr: Buffer[] = [];
  return {
    ...createIo({ stdin: memoryInput(input), stdout: keepingIn(stdout), stderr: keepingIn(stderr) }),
    written: () => ({ stdout: Buffer.concat(stdout).toString(), stderr: Buffer.concat(stderr).toString() }),
  };
}

export function memoryInput(input: string | Uint8Array): Input {
  const unread = input.length === 0 ? [] : [Buffer.from(input)];
  return {
    isTerminal: () => false,
    isInheritable: false,
    chunks: () => unread.splice(0),
    readWithin: async (_limitMs, keep) => void unread.splice(0).every(keep),
  };
}

function keepingIn(chunks: Buffer[]): Output {
  return {
    isTerminal: () => false,
    write(data) {
      chunks.push(Buffer.from(data));
      return true;
    },
  };
}
