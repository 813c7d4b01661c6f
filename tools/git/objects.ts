// Each function starts one git process, however many objects it is asked about.
import { faultOf } from '../lib/errors/best-effort.ts';
import { captureBytes } from './capture-output.ts';
import type { Repository } from './repository.ts';
import { gitLine, runGit, splitFields } from './run-git.ts';

export const SHA256_ID_LENGTH = 64;

const NEWLINE = 10;
const OBJECT_HEADER = /^([0-9a-f]{40,64}) (blob|tree|commit|tag) (\d+)$/;

export type EntryKind = 'file' | 'symlink' | 'submodule';

export interface TreeEntry {
  readonly path: string;
  readonly kind: EntryKind;
  readonly id: string;
}

export interface ObjectInfo {
  readonly id: string;
  readonly type: string;
  readonly size: number;
}

/** Every file of a commit or tree. */
export function listTree(repository: Repository, tree: string): TreeEntry[] {
  const output = runGit(repository, ['ls-tree', '-r', '-z', tree]);
  return splitFields(output).map((row) => {
    const tab = row.indexOf('\t');
    return { path: row.slice(tab + 1), kind: kindOfMode(row.slice(0, 6)), id: row.slice(row.indexOf(' ', 7) + 1, tab) };
  });
}

/** The content for each name (an id, or `TREE:PATH`), in order. `undefined` where there is no such blob. */
export function readBlobs(repository: Repository, names: readonly string[]): (Buffer | undefined)[] {
  if (names.length === 0) return [];
  const output = captureBytes(repository, ['cat-file', '--batch', '--buffer'], asRequests(names));
  let position = 0;
  return names.map(() => {
    const headerEnd = output.indexOf(NEWLINE, position);
    const info = parseHeader(output.toString('latin1', position, headerEnd));
    const start = headerEnd + 1;
    position = info ? start + info.size + 1 : start;
    return info?.type === 'blob' ? output.subarray(start, start + info.size) : undefined;
  });
}

/** Ids and sizes without the content, in order. `undefined` where a name stands for nothing. */
export function describeObjects(repository: Repository, names: readonly string[]): (ObjectInfo | undefined)[] {
  if (names.length === 0) return [];
  const rows = gitLine(repository, ['cat-file', '--batch-check', '--buffer'], { input: asRequests(names) }).split('\n');
  return names.map((_, index) => parseHeader(rows[index] ?? ''));
}

/** The commit for each of the user's words. They travel on stdin, so none can be taken for an option. */
export function resolveCommits(repository: Repository, revisions: readonly string[]): (string | undefined)[] {
  const names = revisions.map((revision) => `${revision}^{commit}`);
  return describeObjects(repository, names).map((info) => info?.id);
}

/** Whether everything under this tree can be read, or in a partial clone fetched. */
export function isTreeWhole(repository: Repository, tree: string): boolean {
  const walk = ['rev-list', '--objects', '--quiet', '--missing=allow-promisor', tree, '--'];
  return faultOf(() => runGit(repository, walk)) === undefined;
}

/** What a repository with no commit is compared with. Its id depends on the repository's hash function. */
export function emptyTree(repository: Repository): string {
  return gitLine(repository, ['hash-object', '-t', 'tree', '--stdin'], { input: '' });
}

export function kindOfMode(mode: string): EntryKind {
  if (mode === '120000') return 'symlink';
  return mode === '160000' ? 'submodule' : 'file';
}

/** A name with a line break cannot be asked for; an empty request keeps the answers in step. */
function asRequests(names: readonly string[]): string {
  return names.map((name) => (/[\n\0]/.test(name) ? '\n' : `${name}\n`)).join('');
}

function parseHeader(line: string): ObjectInfo | undefined {
  const [, id, type, size] = OBJECT_HEADER.exec(line) ?? [];
  return id && type ? { id, type, size: Number(size) } : undefined;
}
