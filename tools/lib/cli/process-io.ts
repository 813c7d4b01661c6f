import { drain } from '../files/byte-source.ts';
import { createIo, type Io, type Output } from './io.ts';
import { STDERR, STDOUT, writeRaw } from './output.ts';
import { isTerminal } from './terminal.ts';

const STDIN = 0;

export function processIo(): Io {
  return createIo({
    stdin: { isTerminal: () => isTerminal(STDIN), chunks: () => drain(STDIN) },
    stdout: outputTo(STDOUT),
    stderr: outputTo(STDERR),
  });
}

function outputTo(descriptor: number): Output {
  return { isTerminal: () => isTerminal(descriptor), write: (data) => writeRaw(descriptor, data) };
}
