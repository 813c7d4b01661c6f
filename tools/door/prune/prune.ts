import path from 'node:path';
import { PROMPTS_FOLDER } from '../../handoff/store/layout.ts';
import { tryEach } from '../../lib/errors/best-effort.ts';
import type { KitError } from '../../lib/errors/errors.ts';
import type { Home } from '../../lib/handoff-root.ts';
import { EVIDENCE_FOLDER } from '../../qa/report/save.ts';
import { allRepositoryFolders, packFolder } from '../../review/store/layout.ts';
import { reviewFoldersIn } from '../../review/store/locate.ts';
import { hasOldSnapshots, pruneSnapshots } from '../../review/store/prune.ts';
import { logLedger } from '../../runtime/log/folder.ts';
import { findOldRecords, pruneLog } from '../../runtime/upkeep/prune-log.ts';
import { bytesUnder, oldFoldersUnder, removerUnder } from './old-folders.ts';

export interface Pruned {
  readonly kind: 'evidence' | 'prompts' | 'snapshots' | 'log';
  readonly path: string;
  /** One, but for the log's records. */
  readonly count: number;
  readonly bytes: number;
}

export interface PruneRequest {
  readonly cutoff: Date;
  readonly isDryRun: boolean;
}

/** Removes one thing, or only measures it. `undefined` where it is to stay. */
type Removal = () => Pruned | undefined;

/** What cannot be read or removed is left, and does not stop the rest. */
export function prune(home: Home, request: PruneRequest): { pruned: Pruned[]; faults: KitError[] } {
  // The log comes last: it is written anew, so on a full disk it needs the room that the others leave.
  const removals = [
    ...folderRemovals('evidence', path.join(home.root, EVIDENCE_FOLDER), request),
    ...folderRemovals('prompts', path.join(home.root, PROMPTS_FOLDER), request),
    ...reviewFoldersIn(allRepositoryFolders(home)).map((folder) => () => removeSnapshots(folder, request)),
    () => removeRecords(home, request),
  ];
  const { results, faults } = tryEach(removals);
  return { pruned: results.filter((one) => one !== undefined), faults };
}

function folderRemovals(kind: Pruned['kind'], top: string, { cutoff, isDryRun }: PruneRequest): Removal[] {
  const remove = isDryRun ? undefined : removerUnder(top);
  return oldFoldersUnder(top, cutoff).map((folder) => () => {
    const bytes = bytesUnder(folder);
    remove?.(folder);
    return { kind, path: folder, count: 1, bytes };
  });
}

function removeSnapshots(review: string, { cutoff, isDryRun }: PruneRequest): Pruned | undefined {
  if (!hasOldSnapshots(review, cutoff)) return undefined;
  const bytes = bytesUnder(packFolder(review));
  const goes = isDryRun || pruneSnapshots(review, cutoff);
  return goes ? { kind: 'snapshots', path: packFolder(review), count: 1, bytes } : undefined;
}

function removeRecords(home: Home, { cutoff, isDryRun }: PruneRequest): Pruned | undefined {
  const { records, bytes } = isDryRun ? findOldRecords(home, cutoff) : pruneLog(home, cutoff);
  return records > 0 ? { kind: 'log', path: logLedger(home).recordsFile, count: records, bytes } : undefined;
}
