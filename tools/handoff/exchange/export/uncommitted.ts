// A patch cannot be redacted and still apply, so each uncommitted file goes whole or not at all.

import type { ChangedEntry, FileVersion } from '../../../git/changes.ts';
import { versionsOf } from '../../../git/changes.ts';
import { filtersOf } from '../../../git/filters/attributes.ts';
import { holdsSecrets } from '../../../git/patch-text.ts';
import type { Repository } from '../../../git/repository.ts';
import { pathOf, type SkippedFile } from '../../../git/status.ts';
import { listEntries, patchOf } from '../../../git/transfer/patch.ts';
import { withWorkingTree } from '../../../git/working-tree.ts';
import { redact } from '../../../lib/redaction/redact.ts';
import type { SentFile } from '../../store/arrival.ts';
import type { LeftOut } from '../export-format.ts';
import { holdsSecret, screenBlobs } from './screen-blobs.ts';

const REASON_OF_SKIPPED: Readonly<Record<SkippedFile['reason'], LeftOut['reason']>> = {
  secret: 'secret-file',
  unreadable: 'unreadable',
  'nested-repository': 'repository',
  filtered: 'filtered',
};

export interface Uncommitted {
  readonly files: readonly SentFile[];
  /** The paths that the patch changes. */
  readonly carried: readonly string[];
  readonly leftOut: readonly LeftOut[];
  readonly patch: Buffer | undefined;
}

export interface Selection {
  /** A path from the top. */
  includes(file: string): boolean;
  readonly wantsPatch: boolean;
}

/** Staged, unstaged and untracked work, against `base`. */
export function readUncommitted(
  repository: Repository,
  base: string,
  { includes, wantsPatch }: Selection,
): Uncommitted {
  return withWorkingTree(repository, ({ repository: objects, tree, skipped }) => {
    const entries = listEntries(objects, { base, head: tree }).filter(({ path }) => includes(pathOf(path)));
    const reasons = reasonsToLeaveOut(objects, entries);
    const safe = entries.filter((entry) => !reasons.has(entry));
    const leftOut = [
      ...Array.from(reasons, ([{ path }, reason]) => ({ path: pathOf(path), reason })),
      ...skipped.map(({ path, reason }) => ({ path, reason: REASON_OF_SKIPPED[reason] })),
    ];
    return {
      files: entries.flatMap((entry) => asSentFiles(entry, reasons.has(entry))),
      carried: safe.map(({ path }) => pathOf(path)),
      leftOut: leftOut.map(({ path, reason }) => ({ path: redact(path), reason })),
      patch: wantsPatch && safe.length > 0 ? patchOf(objects, base, safe) : undefined,
    };
  });
}

/** A patch shows lines of the old content too, so both sides count. */
function reasonsToLeaveOut(
  repository: Repository,
  entries: readonly ChangedEntry[],
): Map<ChangedEntry, LeftOut['reason']> {
  const versions = entries.flatMap(versionsOf).filter(({ kind }) => kind !== 'submodule');
  const filters = filtersOf(
    repository,
    versions.map(({ path }) => path),
    'latin1',
  );
  const faults = screenBlobs(
    repository,
    versions.map(({ id }) => id),
  );
  const reasonOf = ({ kind, path, id }: FileVersion): LeftOut['reason'] | undefined => {
    if (kind === 'submodule') return 'repository';
    if (filters.has(path)) return 'filtered';
    return holdsSecret(pathOf(path)) ? 'secret' : faults.get(id);
  };
  return new Map(
    entries.flatMap((entry) => {
      const reason = holdsSecrets(entry) ? 'secret-file' : versionsOf(entry).map(reasonOf).find(Boolean);
      return reason ? [[entry, reason] as const] : [];
    }),
  );
}

/** A rename is two files. */
function asSentFiles(entry: ChangedEntry, isWithheld: boolean): SentFile[] {
  const names = new Set(versionsOf(entry).flatMap(({ kind, path }) => (kind === 'submodule' ? [] : path)));
  return [...names].map((name) => {
    const idIn = (version: FileVersion | undefined): string | null => (version?.path === name ? version.id : null);
    return { path: redact(pathOf(name)), id: isWithheld ? undefined : idIn(entry.after), baseId: idIn(entry.before) };
  });
}
