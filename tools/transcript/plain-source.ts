import { KitError, messageOf } from '../lib/errors/errors.ts';
import { type ByteSource, chunksOf, readRange, spool } from '../lib/files/byte-source.ts';
import { decompressZstd, isZstd } from '../lib/files/zstd.ts';
import { nodeZlib } from '../lib/process/slow-builtins.ts';
import { wideDecoderFor } from '../lib/text/encoding.ts';

const SIGNATURE_BYTES = 64;
/** `node:zlib` holds all of it in memory. */
const MAX_GUNZIPPED_BYTES = 256 << 20;

/** The source as uncompressed UTF-8. Takes the source over: only what is returned needs closing. */
export function plainSource(source: ByteSource): ByteSource {
  return converted(source, (raw, start) => {
    const unpacked = decompressed(raw, start);
    return unpacked === raw ? transcoded(raw, start) : converted(unpacked, transcoded);
  });
}

/** Closes the source, unless `convert` gives it back. */
export function converted(source: ByteSource, convert: (source: ByteSource, start: Buffer) => ByteSource): ByteSource {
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
  const { constants, gunzipSync } = nodeZlib();
  const options = { finishFlush: constants.Z_SYNC_FLUSH, maxOutputLength: MAX_GUNZIPPED_BYTES };
  try {
    return gunzipSync(readRange(source, 0, source.size), options);
  } catch (error) {
    const cause =
      error instanceof RangeError ? `holds over ${MAX_GUNZIPPED_BYTES >> 20} MiB` : `is damaged: ${messageOf(error)}`;
    throw new KitError('io', `${source.name} is compressed with gzip, and ${cause}. Pipe it in through "gzip -dc".`);
  }
}

function transcoded(source: ByteSource, start: Buffer): ByteSource {
  const decode = wideDecoderFor(start);
  return decode ? spool(source.name, decode(chunksOf(source))) : source;
}
