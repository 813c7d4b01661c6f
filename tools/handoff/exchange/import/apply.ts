import fs from 'node:fs';
import path from 'node:path';
import { commitsHeld } from '../../../git/identity.ts';
import { type Repository, requireRepository } from '../../../git/repository.ts';
import {
  addWorktree,
  applyPatch,
  type Incoming,
  rehearse,
  switchTo,
  takeObjects,
} from '../../../git/transfer/receive.ts';
import type { Entries } from '../../../lib/archive/read-archive.ts';
import { KitError } from '../../../lib/errors/errors.ts';
import { makePrivateFolder, writeFileDurably } from '../../../lib/files/atomic-write.ts';
import { chunksOf } from '../../../lib/files/byte-source.ts';
import { BUNDLE, type ExportedChanges, type ExportedRepository, PATCH } from '../export-format.ts';
import { type Goal, type Plan, planApply } from './plan-apply.ts';

export interface SentChanges extends Pick<Goal, 'id' | 'archive' | 'worktree'> {
  readonly entries: Entries;
  readonly theirs: ExportedRepository;
  readonly changes: ExportedChanges;
}

/** Tries the work in `scratch`, a folder that lasts until the returned function, which brings the work in, has run. */
export function prepareApply(repository: Repository, sent: SentChanges, scratch: string): () => Plan {
  const { entries, theirs, changes } = sent;
  const held = commitsHeld(repository, changes.bases);
  const lacking = changes.bases.find((base) => !held.has(base));
  if (lacking) {
    throw new KitError(
      'wrong_state',
      `The work builds on commit ${lacking}, which this clone lacks. Run git fetch, or import without --apply.`,
    );
  }
  const trial = { ...repository, extraObjects: path.join(scratch, 'objects') };
  makePrivateFolder(path.join(trial.extraObjects, 'info'));
  const [bundle, patch] = [BUNDLE, PATCH].map((name) => {
    const [entry, file] = [entries.get(name), path.join(scratch, path.basename(name))];
    if (entry) writeFileDurably(file, chunksOf(entry));
    return entry && file;
  });
  const incoming = { head: theirs.head, bundle, patch };
  const plan = planApply(trial, { ...sent, head: theirs.head, branch: theirs.branch, tree: treeOf(trial, incoming) });
  return () => carryOut(repository, incoming, plan);
}

function treeOf(trial: Repository, incoming: Incoming): string {
  try {
    return rehearse(trial, incoming);
  } catch (error) {
    if (!(error instanceof KitError)) throw error;
    throw new KitError(error.code, `The archive's changes cannot be used, and nothing was stored. ${error.message}`);
  }
}

/** Objects, then the branch, then the patch: a run that is cut off between two steps is finished by the next. */
function carryOut(repository: Repository, incoming: Incoming, plan: Plan): Plan {
  const { how, top, branch, movesBranch } = plan;
  const { head, patch } = incoming;
  if (how === 'already-there') return plan;
  const target = (): Repository => requireRepository({ ...repository.surroundings, cwd: top });
  takeObjects(repository, incoming);
  if (movesBranch && branch !== null && head !== null) {
    if (how === 'new-worktree') addWorktree(repository, top, branch, head);
    else switchTo(target(), branch, head);
  }
  if (patch) applyPatch(target(), patch);
  return { ...plan, top: fs.realpathSync.native(top) };
}
