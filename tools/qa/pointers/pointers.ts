import { uniqueBy } from '../../lib/collections/unique-by.ts';
import type { Change, ChangedFile } from '../evidence/evidence.ts';
import type { SourceText } from '../source/source-text.ts';
import { findMarkedLines } from './marked-lines.ts';
import { POINTER_KINDS, type Pointer } from './pointer.ts';
import { findUnchangedCallers } from './unchanged-callers.ts';

/** What reviewers look for, the most important first. */
export function findPointers(
  files: readonly ChangedFile[],
  changes: readonly Change[],
  sources: ReadonlyMap<string, SourceText>,
): Pointer[] {
  // One call may seem to be of an interface's method, and of each that implements it.
  const calls = uniqueBy(findUnchangedCallers(files, changes, sources), ({ file, line }) => `${line} ${file}`);
  const pointers = [...calls, ...findMarkedLines(files)];
  return pointers.sort((a, b) => POINTER_KINDS.indexOf(a.kind) - POINTER_KINDS.indexOf(b.kind));
}
