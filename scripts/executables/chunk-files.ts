/** The source of every chunk, one after the other. */
export const CODE_FILE = 'chunks.js';
/** The same as V8 compiled it. Another release of Node refuses that, and compiles the source instead. */
export const CACHE_FILE = 'chunks.cache';

/** Where the script that holds a chunk lies in the two files. */
export type ChunkPlace = readonly [
  codeStart: number,
  codeBytes: number,
  cacheStart: number,
  cacheBytes: number,
  firstLine: number,
];
