import fs from 'node:fs';
import { hasErrorCode } from '../errors/errors.ts';
import { sleepSync } from '../process/sleep.ts';
import { nodeOs } from '../process/slow-builtins.ts';
import { scratchPath } from './scratch.ts';

const CHUNK_BYTES = 1 << 20;

let filesUnlinked = 0;

/** Bytes that can be read again from any offset. The size is fixed on opening, so a growing file reads as it was. */
export interface ByteSource {
  /** A file's path, or a description of where the bytes came from. */
  readonly name: string;
  readonly size: number;
  read(into: Buffer, offset: number): number;
  close(): void;
}

export function openFile(file: string): ByteSource {
  const descriptor = fs.openSync(file, 'r');
  const stats = fs.fstatSync(descriptor);
  if (stats.isFile()) return descriptorSource(file, descriptor, stats.size);
  try {
    return spool(file, drain(descriptor));
  } finally {
    fs.closeSync(descriptor);
  }
}

export function bufferSource(name: string, bytes: Buffer): ByteSource {
  return { name, size: bytes.length, read: (into, offset) => bytes.copy(into, 0, offset), close() {} };
}

/** Makes a stream readable twice without holding it in memory. */
export function spool(name: string, pieces: Iterable<Buffer | string>): ByteSource {
  return spoolFrom(name, (descriptor) => {
    for (const piece of pieces) fs.writeFileSync(descriptor, piece);
  });
}

/** Keeps what `fill` writes. */
export function spoolFrom(name: string, fill: (descriptor: number) => void): ByteSource {
  const descriptor = openUnlinkedFile();
  try {
    fill(descriptor);
    return descriptorSource(name, descriptor, fs.fstatSync(descriptor).size);
  } catch (error) {
    fs.closeSync(descriptor);
    throw error;
  }
}

/** A temp file that is unlinked before its first byte, so no crash leaves unredacted text behind. */
export function openUnlinkedFile(): number {
  // Windows keeps a name taken for as long as its file is open.
  const file = scratchPath(nodeOs().tmpdir(), `handoff-kit-spool-${++filesUnlinked}`);
  const descriptor = fs.openSync(file, 'wx+', 0o600);
  fs.unlinkSync(file);
  return descriptor;
}

/** Reads a pipe or a terminal to its end. Each chunk is valid until the next. */
export function* drain(descriptor: number): Generator<Buffer> {
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  for (let size = readPipe(descriptor, buffer); size > 0; size = readPipe(descriptor, buffer)) {
    yield buffer.subarray(0, size);
  }
}

/** Each chunk is valid until the next. */
export function* chunksOf(source: ByteSource, from = 0, to = source.size): Generator<Buffer> {
  const buffer = Buffer.allocUnsafe(Math.max(0, Math.min(CHUNK_BYTES, to - from)));
  for (let offset = from; offset < to; ) {
    const size = source.read(buffer.subarray(0, Math.min(buffer.length, to - offset)), offset);
    if (size === 0) return;
    offset += size;
    yield buffer.subarray(0, size);
  }
}

/** Shows each chunk to `observe` on its way, so that one pass can both hash and parse. */
export function* observed(chunks: Iterable<Buffer>, observe: ((chunk: Buffer) => void) | undefined): Generator<Buffer> {
  for (const chunk of chunks) {
    observe?.(chunk);
    yield chunk;
  }
}

export function readRange(source: ByteSource, from: number, to: number): Buffer {
  const buffer = Buffer.allocUnsafe(Math.max(0, Math.min(to, source.size) - from));
  return buffer.subarray(0, buffer.length === 0 ? 0 : source.read(buffer, from));
}

export function withFile<T>(file: string, use: (source: ByteSource) => T): T {
  const source = openFile(file);
  try {
    return use(source);
  } finally {
    source.close();
  }
}

export function descriptorSource(name: string, descriptor: number, size: number): ByteSource {
  return {
    name,
    size,
    read: (into, offset) => fs.readSync(descriptor, into, 0, into.length, offset),
    close: () => fs.closeSync(descriptor),
  };
}

function readPipe(descriptor: number, into: Buffer): number {
  for (;;) {
    try {
      return fs.readSync(descriptor, into, 0, into.length, null);
    } catch (error) {
      if (hasErrorCode(error, 'EOF')) return 0;
      if (!hasErrorCode(error, 'EAGAIN')) throw error;
      sleepSync(2);
    }
  }
}
