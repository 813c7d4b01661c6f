// What has changed on the remote since the last sync, found by comparing trees.
import { LAST_DRAFT } from '../git/mirror/draft.ts';
import { foldersIn, pathsThatDiffer } from '../git/mirror/read.ts';
import { describeObjects, emptyTree } from '../git/objects.ts';
import type { Repository } from '../git/repository.ts';
import { once } from '../lib/laziness/once.ts';
import { type Exchange, isInScope } from './exchange.ts';
import { entriesOf, isMachinePath, isShelfPath, MACHINES, placeOf } from './layout.ts';

export interface Survey {
  /** The entries of other machines that are new or have changed. */
  readonly theirs: readonly string[];
  /** This machine's entries that someone else has changed or deleted. */
  readonly disturbed: readonly string[];
  /** The folder names of the projects that take no part. */
  readonly otherProjects: readonly string[];
  readonly hasMoved: boolean;
}

/** It moves `state.seen` on, and strikes from `state.sent` whatever the remote may no longer hold as it was sent. */
export function survey(exchange: Exchange, tip: string | undefined): Survey {
  const { mirror, machine, state } = exchange;
  const shelves = tip === undefined ? new Map<string, string>() : shelvesAt(mirror, tip);
  const all = [...new Set([...shelves.keys(), ...state.seen.keys()])];
  const moved = all.filter((shelf) => isInScope(exchange, shelf) && shelves.get(shelf) !== state.seen.get(shelf));
  const nothing = once(() => emptyTree(mirror));
  const theirs: string[][] = [];
  const disturbed: string[][] = [];
  for (const shelf of moved) {
    const now = shelves.get(shelf);
    const [before] = describeObjects(mirror, [state.seen.get(shelf) ?? '']);
    const changed = entriesOf(shelf, pathsThatDiffer(mirror, before?.id ?? nothing(), now ?? nothing()));
    if (placeOf(shelf).machine !== machine) theirs.push(changed);
    else {
      const doubtful = before ? changed : [...state.sent.keys()].filter((entry) => entry.startsWith(`${shelf}/`));
      for (const entry of doubtful) state.sent.delete(entry);
      if (before && !isAsDrafted(mirror, shelf, now)) disturbed.push(changed);
    }
    if (now === undefined) state.seen.delete(shelf);
    else state.seen.set(shelf, now);
  }
  const others = [...shelves.keys()].filter((shelf) => !isInScope(exchange, shelf));
  const otherProjects = [...new Set(others.map((shelf) => placeOf(shelf).project))];
  return { theirs: theirs.flat(), disturbed: disturbed.flat(), otherProjects, hasMoved: moved.length > 0 };
}

/** The tree of each shelf. */
export function shelvesAt(mirror: Repository, commit: string): Map<string, string> {
  const machines = foldersIn(mirror, commit, [MACHINES]).filter(({ path }) => isMachinePath(path));
  const parents = machines.map(({ path }) => `${path}/projects`);
  const shelves = foldersIn(mirror, commit, parents).filter(({ path }) => isShelfPath(path));
  return new Map(shelves.map(({ path, id }) => [path, id]));
}

/** Whether the shelf is as this machine last drafted it, as it is after a sync was killed just after its push. */
function isAsDrafted(mirror: Repository, shelf: string, tree: string | undefined): boolean {
  return tree !== undefined && tree === describeObjects(mirror, [`${LAST_DRAFT}:${shelf}`])[0]?.id;
}
