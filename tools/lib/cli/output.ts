// Writes straight to the descriptors: `process.stdout` costs start-up time and would queue a long listing in memory.
import { writeSync } from 'node:fs';
import { hasErrorCode } from '../errors/errors.ts';
import { sleepSync } from '../process/sleep.ts';
import { printable, printableJson } from '../text/printable.ts';

export const STDOUT = 1;
export const STDERR = 2;

/** Prints a result on stdout. False once the reader has closed the pipe, so that a long listing can stop. */
export function printText(text: string): boolean {
  return text === '' || writeRaw(STDOUT, asLines(text));
}

export function printJson(value: unknown): void {
  writeRaw(STDOUT, `${printableJson(value, 2)}\n`);
}

/** Says something to the person, on stderr. */
export function inform(message: string): void {
  writeRaw(STDERR, asLines(message));
}

export function warn(message: string): void {
  inform(`warning: ${message}`);
}

/** Writes the data as it is. A closed pipe is not an error, and gives false. */
export function writeRaw(descriptor: number, data: string | Uint8Array): boolean {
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

function asLines(text: string): string {
  const safe = printable(text);
  return safe.endsWith('\n') ? safe : `${safe}\n`;
}
