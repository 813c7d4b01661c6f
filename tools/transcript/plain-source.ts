import { type ByteSource, chunksOf, readRange, spool } from '../lib/byte-source.ts';
import { detectUtf16, type Utf16 } from '../lib/encoding.ts';
import { decompressZstd, isZstd } from '../lib/zstd.ts';

const SIGNATURE_BYTES = 64;

/** The source as uncompressed UTF-8. Takes the source over: only what is returned needs closing. */
export function plainSource(source: ByteSource): ByteSource {
  const start = readRange(source, 0, SIGNATURE_BYTES);
  const utf16 = detectUtf16(start);
  if (!isZstd(start) && !utf16) return source;
  try {
    return utf16 ? spool(source.name, transcode(source, utf16)) : decompressZstd(source);
  } finally {
    source.close();
  }
}

function* transcode(source: ByteSource, encoding: Utf16): Generator<string> {
  const decoder = new TextDecoder(encoding);
  for (const chunk of chunksOf(source)) yield decoder.decode(chunk, { stream: true });
  yield decoder.decode();
}
