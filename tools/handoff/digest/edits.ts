import type { Edit } from '../payload.ts';
import { isScratch } from '../shell/scratch-paths.ts';

const MAX_FILES = 5000;
const GENERATED =
  /(?:^|\/)(?:node_modules|coverage|\.git|\.cache|__pycache__)(?:\/|$)|^(?:dist|build|target|out)\/?$|^(?:dist|target)\/|\.(?:log|out|tmp|bak|orig)$/;
const PROSE = /\.(?:md|markdown|rst|adoc|txt)$|(?:^|\/)(?:LICEN[SC]E|NOTICE|AUTHORS|CHANGELOG|README)$/i;
const TEXT_THAT_BUILDS = /(?:^|\/)(?:CMakeLists|(?:requirements|constraints)[\w.-]*)\.txt$/i;
const UNRESOLVED = /[$*?{`]|^\.?$|\/$/;

export interface Edits {
  /** Each file's last edit, in the order of the first. */
  readonly files: Map<string, number>;
  omitted: number;
  /** `at` is its moment on the digest's clock. */
  lastToCode: (Edit & { readonly at: number }) | undefined;
}

export interface EditAttempt {
  readonly seq: number;
  readonly at: number;
  /** An edit that only may have happened outdates the checks, but is not listed as a change. */
  readonly confirmed: boolean;
  readonly byShell: boolean;
}

export function noEdits(): Edits {
  return { files: new Map(), omitted: 0, lastToCode: undefined };
}

export function recordEdit(edits: Edits, file: string, { seq, at, confirmed, byShell }: EditAttempt): void {
  const isByproduct = isScratch(file) || GENERATED.test(file);
  const isCode = !isByproduct && !isProse(file);
  if (isCode && at >= (edits.lastToCode?.at ?? 0)) edits.lastToCode = { seq, at, path: file };
  if (!confirmed || (byShell && (isByproduct || UNRESOLVED.test(file)))) return;
  if (edits.files.size < MAX_FILES || edits.files.has(file)) edits.files.set(file, seq);
  else edits.omitted++;
}

/** No check depends on such a file. */
export function isProse(file: string): boolean {
  return PROSE.test(file) && !TEXT_THAT_BUILDS.test(file);
}
