import { constants, gunzipSync } from 'node:zlib';
import { KitError, messageOf } from '../lib/errors/errors.ts';
import { type ByteSource, chunksOf, readRange, spool } from '../lib/files/byte-source.ts';
import { decompressZstd, isZstd } from '../lib/files/zstd.ts';
import { detectUtf16, type Utf16 } from '../lib/text/encoding.ts';

const SIGNATURE_BYTES = 64;
/** `node:zlib` holds all of it in memory. */
const MAX_GUNZIPPED_BYTES = 256 << 20;
const MAX_CODE_POINT = 0x10ffff;
const REPLACEMENT_CHARACTER = 0xfffd;

/** The source as uncompressed UTF-8. Takes the source over: only what is returned needs closing. */
export function plainSource(source: ByteSource): ByteSource {
  return converted(converted(source, decompressed), transcoded);
}

function converted(source: ByteSource, convert: (source: ByteSource, start: Buffer) => ByteSource): ByteSource {
  let result: ByteSource | undefined;
  try {
    result = convert(source, readRange(source, 0, SIGNATURE_BYTES));
    return result;
  } finally {
    if (result !== source) source.close();
  }
}

function decompressed(source: ByteSource, start: Buffer): ByteSource {
  if (isZstd(start)) return decompressZstd(source);
  return start[0] === 0x1f && start[1] === 0x8b ? spool(source.name, [gunzip(source)]) : source;
}

/** A file that is cut short gives what it has. */
function gunzip(source: ByteSource): Buffer {
  const options = { finishFlush: constants.Z_SYNC_FLUSH, maxOutputLength: MAX_GUNZIPPED_BYTES };
  try {
    return gunzipSync(readRange(source, 0, source.size), options);
  } catch (error) {
    const cause =
      error instanceof RangeError ? `holds over ${MAX_GUNZIPPED_BYTES >> 20} MiB` : `is damaged: ${messageOf(error)}`;
    throw new KitError('io', `${source.name} is compressed with gzip, and ${cause}. Pipe it in through "gzip -dc".`);
  }
}

/** UTF-32 comes first, since its byte order mark begins with that of UTF-16. */
function transcoded(source: ByteSource, start: Buffer): ByteSource {
  const utf32 = detectUtf32(start);
  if (utf32) return spool(source.name, fromUtf32(source, utf32));
  const utf16 = detectUtf16(start);
  return utf16 ? spool(source.name, fromUtf16(source, utf16)) : source;
}

function* fromUtf16(source: ByteSource, encoding: Utf16): Generator<string> {
  const decoder = new TextDecoder(encoding);
  for (const chunk of chunksOf(source)) yield decoder.decode(chunk, { stream: true });
  yield decoder.decode();
}

type ReadUnit = 'readUInt32LE' | 'readUInt32BE';

/** No other text is made of four-byte numbers that are all characters. */
function detectUtf32(start: Buffer): ReadUnit | undefined {
  const isCharacter = (unit: number): boolean => unit > 0 && unit <= MAX_CODE_POINT;
  const orders: ReadUnit[] = start.length < 8 ? [] : ['readUInt32LE', 'readUInt32BE'];
  return orders.find((read) => unitsOf(start, read).every(isCharacter));
}

function* fromUtf32(source: ByteSource, read: ReadUnit): Generator<string> {
  for (const chunk of chunksOf(source)) {
    const units = unitsOf(chunk, read);
    yield units.map((unit) => String.fromCodePoint(unit > MAX_CODE_POINT ? REPLACEMENT_CHARACTER : unit)).join('');
  }
}

function unitsOf(bytes: Buffer, read: ReadUnit): number[] {
  return Array.from({ length: bytes.length >> 2 }, (_, index) => bytes[read](4 * index));
}
