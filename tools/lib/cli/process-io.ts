// Writes straight to the descriptors: `process.stdout` costs start-up time and would queue a long listing in memory.
import { writeSync } from 'node:fs';
import { hasErrorCode } from '../errors/errors.ts';
import { drain } from '../files/byte-source.ts';
import { sleepSync } from '../process/sleep.ts';
import { createIo, type Input, type Io, type Output } from './io.ts';
import { isTerminal } from './terminal.ts';
import { readStdinWithin } from './timely-stdin.ts';

const STDIN = 0;
const STDOUT = 1;
const STDERR = 2;

export const processStdin: Input = {
  isTerminal: () => isTerminal(STDIN),
  isInheritable: true,
  chunks: () => drain(STDIN),
  readWithin: readStdinWithin,
};

export function processIo(): Io {
  return createIo({ stdin: processStdin, stdout: outputTo(STDOUT), stderr: outputTo(STDERR) });
}

function outputTo(descriptor: number): Output {
  return { isTerminal: () => isTerminal(descriptor), write: (data) => writeRaw(descriptor, data) };
}

/** A closed pipe is not an error, and gives false. */
function writeRaw(descriptor: number, data: string | Uint8Array): boolean {
  const bytes = typeof data === 'string' ? Buffer.from(data) : data;
  for (let written = 0; written < bytes.length; ) {
    try {
      written += writeSync(descriptor, bytes, written);
    } catch (error) {
      if (hasErrorCode(error, 'EPIPE', 'EOF', 'ECONNRESET')) return false;
      if (!hasErrorCode(error, 'EAGAIN')) throw error;
      sleepSync(1);
    }
  }
  return true;
}
