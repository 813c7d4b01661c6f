// The index lies in the cache: one table with every session's term weights, and a file of passages for each session.
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { bestEffort } from '../../lib/errors/best-effort.ts';
import { dropCache, readCacheBytes, writeCacheBytes } from '../../lib/files/cache.ts';
import { hashedFolderName } from '../../lib/files/folder-name.ts';
import type { Home } from '../../lib/handoff-root.ts';
import { EDITION } from '../store/edition.ts';
import type { Passage } from './passage.ts';
import type { Weighed } from './term-weights.ts';

/** Raise it in a release that keeps other text, makes other terms of it, or redacts more. Other releases keep the index. */
const INDEX_VERSION = 1;
const VERSION = `index ${INDEX_VERSION}, edition ${EDITION}`;
const FOLDER = 'find';
const TABLE = `${FOLDER}/terms`;

export interface Entry extends Weighed {
  readonly stamp: string;
  readonly cwd: string | undefined;
  readonly isCut: boolean;
}

/** By the session's reference. */
export type Table = Map<string, Entry>;

type Row = [reference: string, stamp: string, cwd: string | null, isCut: boolean, length: number, records: number];

/** If the table is missing or unusable, the passages are deleted too, since only the table says which of them exist. */
export function openTable(home: Home): Table {
  const table: Table = new Map();
  const content = readCacheBytes(home, TABLE, VERSION);
  if (!content) {
    bestEffort(() => dropCache(home, FOLDER));
    return table;
  }
  const endOfRows = content.indexOf('\n') + 1;
  const rows: Row[] = JSON.parse(content.toString('utf8', 0, endOfRows));
  // Copied, because a list of 32-bit numbers cannot begin at any byte.
  const all = new Uint32Array(new Uint8Array(content.subarray(endOfRows)).buffer);
  let offset = 0;
  for (const [reference, stamp, cwd, isCut, length, count] of rows) {
    const records = all.subarray(offset, offset + count);
    table.set(reference, { stamp, cwd: cwd ?? undefined, isCut, length, records });
    offset += count;
  }
  return table;
}

/** A line of JSON with a row for each session, and then each session's records. */
export function writeTable(home: Home, table: Table): void {
  const rows = Array.from(
    table,
    ([reference, { stamp, cwd = null, isCut, length, records }]): Row => [
      reference,
      stamp,
      cwd,
      isCut,
      length,
      records.length,
    ],
  );
  const parts = [
    Buffer.from(`${JSON.stringify(rows)}\n`),
    ...Array.from(table.values(), ({ records }) => bytesOf(records)),
  ];
  writeCacheBytes(home, TABLE, Buffer.concat(parts), { version: VERSION, isCostly: true });
}

export function readPassages(home: Home, reference: string, stamp: string): Passage[] | undefined {
  const content = readCacheBytes(home, passagesName(reference), `${VERSION} ${stamp}`);
  return content && JSON.parse(inflateRawSync(content).toString());
}

export function writePassages(home: Home, reference: string, stamp: string, passages: readonly Passage[]): void {
  const content = deflateRawSync(JSON.stringify(passages));
  writeCacheBytes(home, passagesName(reference), content, { version: `${VERSION} ${stamp}` });
}

export function dropPassages(home: Home, reference: string): void {
  dropCache(home, passagesName(reference));
}

function passagesName(reference: string): string {
  return `${FOLDER}/${hashedFolderName(reference)}`;
}

function bytesOf({ buffer, byteOffset, byteLength }: Uint32Array): Buffer {
  return Buffer.from(buffer, byteOffset, byteLength);
}
