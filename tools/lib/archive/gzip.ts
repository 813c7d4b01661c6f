import { Readable, type Transform } from 'node:stream';
import { type ByteSource, readRange } from '../files/byte-source.ts';
import { nodeZlib } from '../process/slow-builtins.ts';

const MAGIC = Buffer.from([0x1f, 0x8b]);
const CHUNK_BYTES = 1 << 18;

export function gzipped(source: ByteSource): AsyncIterable<Buffer> {
  return through(nodeZlib().createGzip({ chunkSize: CHUNK_BYTES }), source);
}

/** What is not compressed passes as it is, since some browsers unpack a download. It works only as far as it is read. */
export function gunzipped(source: ByteSource): AsyncIterable<Buffer> {
  const isCompressed = readRange(source, 0, MAGIC.length).equals(MAGIC);
  return isCompressed ? through(nodeZlib().createGunzip({ chunkSize: CHUNK_BYTES }), source) : streamOf(source);
}

export function isGzipFault(error: unknown): error is Error {
  return error instanceof Error && 'code' in error && String(error.code).startsWith('Z_');
}

function through(transform: Transform, source: ByteSource): AsyncIterable<Buffer> {
  const input = streamOf(source).on('error', (error) => transform.destroy(error));
  return input.pipe(transform.on('close', () => input.destroy()));
}

function streamOf(source: ByteSource): Readable {
  function* chunks(): Generator<Buffer> {
    for (let offset = 0; offset < source.size; offset += CHUNK_BYTES)
      yield readRange(source, offset, offset + CHUNK_BYTES);
  }
  return Readable.from(chunks(), { objectMode: false });
}
