import { sha256 } from '../seal/sha256.ts';

const PORTABLE = /^[A-Za-z0-9_](?:[A-Za-z0-9._-]{0,98}[A-Za-z0-9_-])?$/;
const RESERVED_ON_WINDOWS = /^(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)/i;
const HASH_SEPARATOR = '~';

/** A single path segment that is valid on every system. Different names give different segments. */
export function folderName(name: string): string {
  return PORTABLE.test(name) && !RESERVED_ON_WINDOWS.test(name) ? name : hashedFolderName(name);
}

/** Distinct even where the file system ignores letter case or Unicode form. */
export function hashedFolderName(name: string): string {
  const readable = name.replace(/[^A-Za-z0-9_]+/g, '-').replace(/^-|-$/g, '');
  // Through JSON, because UTF-8 would turn all lone surrogates into one and the same character.
  return `${readable.slice(0, 40) || 'x'}${HASH_SEPARATOR}${sha256(JSON.stringify(name)).slice(0, 16)}`;
}

/** Whether the name behind this segment has to be read from inside the folder. */
export function isHashedFolderName(segment: string): boolean {
  return segment.includes(HASH_SEPARATOR);
}
