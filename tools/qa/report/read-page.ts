import { isUtf8 } from 'node:buffer';
import fs from 'node:fs';
import path from 'node:path';
import { KitError } from '../../lib/errors/errors.ts';
import { sha256 } from '../../lib/seal/sha256.ts';
import { largestThatFits, sizeOf } from '../../lib/text/budget.ts';
import { printableJson } from '../../lib/text/printable.ts';
import { withCommas } from '../../lib/text/wording.ts';
import { ARCHIVE_BYTES, PAGE_BYTES } from '../limits.ts';
import type { Receipt } from './envelope.ts';

export interface Page {
  readonly text: string;
  /** In bytes; `null` at the end. */
  readonly nextOffset: number | null;
}

/** The longest page from this byte offset whose line of JSON fits. The whole file is checked on every call. */
export function readPage(receipt: Receipt, offset: number, cwd: string): Page {
  const bytes = readVerified(receipt, cwd);
  if (offset > bytes.length) {
    throw new KitError('usage', `--offset ${offset} is beyond the file's ${withCommas(bytes.length)} bytes.`);
  }
  if (isInsideCharacter(bytes, offset)) {
    throw new KitError('usage', `--offset ${offset} is inside a character. Give the "nextOffset" of the page before.`);
  }
  const pageOf = (length: number): Page => {
    let end = offset + length;
    while (end > offset && isInsideCharacter(bytes, end)) end--;
    return { text: bytes.toString('utf8', offset, end), nextOffset: end < bytes.length ? end : null };
  };
  const most = Math.min(PAGE_BYTES, bytes.length - offset);
  return pageOf(largestThatFits(most, (length) => sizeOf(pageLine(pageOf(length))) <= PAGE_BYTES));
}

export function pageLine(page: Page): string {
  return `${printableJson(page)}\n`;
}

function readVerified({ file, sha256: expectedHash, bytes: expectedSize }: Receipt, cwd: string): Buffer {
  const mismatch = (cause: string): KitError =>
    new KitError('corrupt', `${file} does not match the receipt: ${cause}. Run "handoff qa report --handoff" again.`);
  const absolute = path.resolve(cwd, file);
  const stats = fs.statSync(absolute);
  if (!stats.isFile()) throw mismatch('it is not a regular file');
  if (stats.size !== expectedSize)
    throw mismatch(`it has ${withCommas(stats.size)} bytes, not ${withCommas(expectedSize)}`);
  if (stats.size > ARCHIVE_BYTES) throw mismatch(`no archive is over ${withCommas(ARCHIVE_BYTES)} bytes`);
  const bytes = fs.readFileSync(absolute);
  if (sha256(bytes) !== expectedHash.toLowerCase()) throw mismatch('its SHA-256 differs');
  if (!isUtf8(bytes)) throw new KitError('corrupt', `${file} is not UTF-8 text, so it is no text view of a report.`);
  return bytes;
}

function isInsideCharacter(bytes: Buffer, offset: number): boolean {
  return ((bytes[offset] ?? 0) & 0xc0) === 0x80;
}
