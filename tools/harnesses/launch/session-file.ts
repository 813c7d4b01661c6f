import path from 'node:path';
import { makePrivateFolder, writeFileAtomic } from '../../lib/files/atomic-write.ts';
import { wellFormed } from '../../lib/text/encoding.ts';

/** Writes a new session as JSON lines, whole or not at all, so that the harness never lists half of one. */
export function writeSessionFile(file: string, records: readonly object[]): void {
  makePrivateFolder(path.dirname(file));
  writeFileAtomic(file, records.map(jsonLine).join(''));
}

export function jsonLine(record: object): string {
  return `${JSON.stringify(record, (_key, value: unknown) => (typeof value === 'string' ? wellFormed(value) : value))}\n`;
}
