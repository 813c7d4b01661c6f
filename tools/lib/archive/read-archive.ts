// An archive is never unpacked by its own names. It goes into one nameless file, and each entry is a range of that.
import fs from 'node:fs';
import { KitError } from '../errors/errors.ts';
import { type ByteSource, descriptorSource, openUnlinkedFile, readRange } from '../files/byte-source.ts';
import { corrupt } from '../seal/seal.ts';
import { printableJson } from '../text/printable.ts';
import { withCommas } from '../text/wording.ts';
import { gunzipped, isGzipFault } from './gzip.ts';
import { BLOCK_BYTES, decodeHeader, type Header, paddingOf } from './tar-header.ts';

/** For what is passed over: notes, the files that macOS adds, and the padding at the end. */
const MAX_FILLER_BYTES = 1 << 20;
const ADDED_BY_MACOS = /(?:^|\/)(?:\._[^/]*|\.DS_Store)$/;

export interface ArchiveLimits {
  readonly maxEntries: number;
  /** Unpacked. */
  readonly maxBytes: number;
  /** `undefined` for a name that does not belong. */
  maxBytesOf(name: string): number | undefined;
}

export type Entries = ReadonlyMap<string, ByteSource>;

/** Lends the files of a `.tar.gz`. An entry that breaks a limit is refused at its header, before it is unpacked. */
export async function withArchive<T>(
  source: ByteSource,
  limits: ArchiveLimits,
  use: (entries: Entries) => T,
): Promise<T> {
  const descriptor = openUnlinkedFile();
  const chunks = gunzipped(source)[Symbol.asyncIterator]();
  let unpacked = 0;
  const unpackTo = async (end: number): Promise<boolean> => {
    while (unpacked < end) {
      const { done, value } = await chunks.next();
      if (done) return false;
      fs.writeFileSync(descriptor, value);
      unpacked += value.length;
    }
    return true;
  };
  try {
    return use(await readEntries(descriptorSource(source.name, descriptor, limits.maxBytes), unpackTo, limits));
  } catch (error) {
    if (!isGzipFault(error)) throw error;
    throw corrupt(
      source.name,
      /unexpected end/.test(error.message) ? 'it is cut short' : `gzip says "${error.message}"`,
    );
  } finally {
    await chunks.return?.();
    fs.closeSync(descriptor);
  }
}

async function readEntries(
  tar: ByteSource,
  unpackTo: (end: number) => Promise<boolean>,
  limits: ArchiveLimits,
): Promise<Entries> {
  const entries = new Map<string, ByteSource>();
  for (let [offset, count] = [0, 1]; ; count++) {
    const start = offset + BLOCK_BYTES;
    const header = headerIn(tar.name, (await unpackTo(start)) ? readRange(tar, offset, start) : undefined, count);
    if (!header) {
      // Gzip checks its sum only at the very end.
      if (await unpackTo(start + MAX_FILLER_BYTES)) throw corrupt(tar.name, 'it goes on after its end');
      return entries;
    }
    offset = start + header.size + paddingOf(header.size);
    const name = admit(tar.name, header, limits);
    if (count > limits.maxEntries) throw refusal(tar.name, `it has more than ${withCommas(limits.maxEntries)} entries`);
    if (offset + BLOCK_BYTES > limits.maxBytes)
      throw refusal(tar.name, `it unpacks to more than the limit of ${withCommas(limits.maxBytes)} bytes`);
    if (name === undefined) continue;
    if (entries.has(name)) throw refusal(tar.name, `it has ${name} twice`);
    entries.set(name, rangeOf(tar, `${tar.name}/${name}`, start, header.size));
  }
}

/** `undefined` for the empty block that ends an archive. */
function headerIn(archive: string, block: Buffer | undefined, count: number): Header | undefined {
  if (block?.every((byte) => byte === 0)) return undefined;
  const header = block && decodeHeader(block);
  if (header) return header;
  if (count === 1) throw new KitError('invalid_input', `${archive} is not a .tar.gz archive.`);
  throw corrupt(archive, block ? `entry ${count} has no valid header` : 'it is cut short');
}

/** The entry's name, or `undefined` for one that is passed over. */
function admit(archive: string, { name: written, size, kind }: Header, limits: ArchiveLimits): string | undefined {
  const name = written.replace(/^\.\//, '');
  const entry = `its entry ${printableJson(written)}`;
  if (kind === 'other') throw refusal(archive, `${entry} is not a plain file`);
  const isFiller = kind !== 'file' || ADDED_BY_MACOS.test(name);
  const maxBytes = isFiller ? MAX_FILLER_BYTES : limits.maxBytesOf(name);
  if (maxBytes === undefined) throw refusal(archive, `${entry} does not belong in it`);
  if (size > maxBytes)
    throw refusal(archive, `${entry} has ${withCommas(size)} bytes; the limit is ${withCommas(maxBytes)}`);
  return isFiller ? undefined : name;
}

function refusal(archive: string, reason: string): KitError {
  return new KitError('invalid_input', `${archive} is refused: ${reason}.`);
}

function rangeOf(whole: ByteSource, name: string, start: number, size: number): ByteSource {
  const read = (into: Buffer, offset: number): number =>
    whole.read(into.subarray(0, Math.max(0, size - offset)), start + offset);
  return { name, size, read, close() {} };
}
