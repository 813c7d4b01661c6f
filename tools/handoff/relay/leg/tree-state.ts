// What a leg changed is read from git, by content, whatever the agent says that it did.
import { type FileVersion, listChanges } from '../../../git/changes.ts';
import { headCommit } from '../../../git/head.ts';
import { emptyTree } from '../../../git/objects.ts';
import { findRepository, type Repository } from '../../../git/repository.ts';
import { withWorkingTree } from '../../../git/working-tree.ts';
import { unlessFaulty } from '../../../lib/errors/best-effort.ts';
import type { Surroundings } from '../../../lib/places/user-folders.ts';
import type { Changes, TreeState } from '../journal/events.ts';

const MAX_FILES_LISTED = 500;
const BLOB_ID_LENGTH = 16;

/** `null` outside a repository, and where git cannot read it. */
export function readTreeState(surroundings: Surroundings): TreeState | null {
  const read = (repository: Repository, tree: string): TreeState => {
    const head = headOf(repository);
    return { head, uncommitted: differencesFrom(repository, head, tree) };
  };
  return withTree(surroundings, read) ?? null;
}

/** From each of these states to now. `undefined` where git cannot tell. */
export function changesSince(
  surroundings: Surroundings,
  states: readonly (TreeState | null)[],
): (Changes | undefined)[] {
  const compareAll = (repository: Repository, tree: string): (Changes | undefined)[] =>
    states.map((state) => (state ? unlessFaulty(() => compare(repository, state, tree)) : undefined));
  return withTree(surroundings, compareAll) ?? [];
}

export function boundedChanges(files: Changes['files'], committed: boolean): Changes {
  return { files: files.slice(0, MAX_FILES_LISTED), omitted: Math.max(0, files.length - MAX_FILES_LISTED), committed };
}

function withTree<T>(surroundings: Surroundings, use: (repository: Repository, tree: string) => T): T | undefined {
  const found = findRepository(surroundings);
  return found && unlessFaulty(() => withWorkingTree(found, ({ repository, tree }) => use(repository, tree)));
}

function compare(repository: Repository, { head, uncommitted }: TreeState, tree: string): Changes {
  const then = new Map(uncommitted.map((file) => [file.path, file]));
  const now = new Map(differencesFrom(repository, head, tree).map((file) => [file.path, file]));
  const files = [...new Map([...then, ...now]).values()].flatMap(({ path, committed }): Changes['files'] => {
    // A path that one side does not list is there as it was committed.
    const [before, after] = [then, now].map((side) => (side.get(path) ?? { onDisk: committed }).onDisk);
    if (before === after) return [];
    return [{ path, status: before === null ? 'added' : after === null ? 'deleted' : 'modified' }];
  });
  files.sort((one, other) => (one.path < other.path ? -1 : 1));
  return boundedChanges(files, headOf(repository) !== head);
}

/** A rename is a deletion and an addition here. */
function differencesFrom(repository: Repository, base: string, tree: string): TreeState['uncommitted'] {
  const versionOf = (file: FileVersion | undefined, path: string): string | null =>
    file?.path === path ? `${file.mode} ${file.id.slice(0, BLOB_ID_LENGTH)}` : null;
  return listChanges(repository, { base, head: tree }).flatMap(({ before, after }) =>
    [...new Set([before, after].flatMap((file) => file?.path ?? []))].map((path) => ({
      path,
      committed: versionOf(before, path),
      onDisk: versionOf(after, path),
    })),
  );
}

function headOf(repository: Repository): string {
  return headCommit(repository) ?? emptyTree(repository);
}
