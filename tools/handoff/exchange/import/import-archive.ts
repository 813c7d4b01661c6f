import fs from 'node:fs';
import path from 'node:path';
import { findRepository, listWorktrees, type Repository } from '../../../git/repository.ts';
import { idleFilters } from '../../../git/transfer/receive.ts';
import { type Entries, withArchive } from '../../../lib/archive/read-archive.ts';
import { unlessFaulty } from '../../../lib/errors/best-effort.ts';
import { KitError, unlessMissing } from '../../../lib/errors/errors.ts';
import type { ByteSource } from '../../../lib/files/byte-source.ts';
import { scratchPath } from '../../../lib/files/scratch.ts';
import { type Home, makeStoreFolder } from '../../../lib/handoff-root.ts';
import { corrupt } from '../../../lib/seal/seal.ts';
import { type SentWork, writeArrival } from '../../store/arrival.ts';
import { withLockedHandoff } from '../../store/manage.ts';
import { MANIFEST } from '../../store/manifest.ts';
import { ARCHIVE_LIMITS, type ExportIndex, entryName, INDEX } from '../export-format.ts';
import { type Intake, type Parcel, takeIn } from '../take-in.ts';
import { prepareApply } from './apply.ts';
import { mayBeCloneOf, placeIn } from './placement.ts';
import type { Plan } from './plan-apply.ts';
import { readIndex } from './read-index.ts';

export interface ImportOptions {
  readonly apply: boolean;
  readonly worktree?: string;
  warn(message: string): void;
}

export interface ImportResult {
  readonly index: ExportIndex;
  /** In the order of the index. */
  readonly intakes: readonly Intake[];
  readonly applied: Plan | null;
}

interface Job extends ImportOptions {
  readonly archive: string;
  readonly entries: Entries;
  readonly index: ExportIndex;
  /** The one around the user's folder, if it is a clone of the sender's. */
  readonly clone: Repository | undefined;
}

/** Everything is verified, and the work is tried, before the first handoff is stored. A run can always be repeated. */
export function importArchive(home: Home, source: ByteSource, options: ImportOptions): Promise<ImportResult> {
  return withArchive(source, ARCHIVE_LIMITS, (entries) => {
    const archive = source.name;
    const index = readIndex(archive, entries);
    const job = { ...options, archive, entries, index, clone: findClone(home, index, options) };
    const scratch = scratchPath(makeStoreFolder(home, 'staging'), 'changes');
    try {
      const apply = options.apply ? prepare(job, scratch) : undefined;
      const sender = { from: index.from, via: 'import', source: path.basename(archive) } as const;
      const intakes = takeIn(home, parcelsOf(job), { sender, revive: true });
      const applied = apply?.() ?? null;
      for (const [place, intake] of intakes.entries()) settle(home, job, intake, place, applied);
      return { index, intakes, applied };
    } finally {
      fs.rmSync(scratch, { recursive: true, force: true });
    }
  });
}

function findClone(
  home: Home,
  { repository: theirs, changes }: ExportIndex,
  { apply, warn }: ImportOptions,
): Repository | undefined {
  const ours = findRepository(home);
  if (!theirs) return undefined;
  const needsClone = apply && changes !== null;
  if (ours && (needsClone ? mayBeCloneOf(ours, theirs) : unlessFaulty(() => mayBeCloneOf(ours, theirs)))) return ours;
  const problem = ours
    ? `${ours.top} is not a clone of the sender's repository.`
    : `${home.cwd} is not in a git repository.`;
  if (needsClone) throw new KitError('wrong_state', `${problem} Run this in your clone, or without --apply.`);
  warn(`${problem} To have the handoff's paths lead into your clone, import it there.`);
  return undefined;
}

function prepare({ archive, entries, index, clone, worktree, warn }: Job, scratch: string): (() => Plan) | undefined {
  const { repository: theirs, changes, handoffs } = index;
  if (!clone || !theirs || !changes) {
    warn('There is nothing to apply: the archive was exported without --with-changes.');
    return undefined;
  }
  const file = unlessMissing(() => fs.realpathSync.native(archive));
  const id = handoffs[0]?.id ?? '';
  const apply = prepareApply(clone, { id, entries, theirs, changes, archive: file, worktree }, scratch);
  for (const filter of idleFilters(clone)) {
    warn(`The repository's git filter "${filter}" is not run, so any file under it is written as git stores it.`);
  }
  return apply;
}

function parcelsOf({ archive, entries, index, clone }: Job): Parcel[] {
  return index.handoffs.map(({ seal, folder, from }, place) => {
    const label = `${archive}/${entryName(place, '')}`.slice(0, -1);
    return {
      label,
      from: from === undefined ? undefined : `${from}, by way of ${index.from}`,
      work: place === 0 ? workOf(index) : undefined,
      open: (name) => entries.get(entryName(place, name)),
      place({ manifest }) {
        if (manifest.seal !== seal) throw corrupt(`${label}/${MANIFEST}`, `it is not the one that ${INDEX} lists`);
        return clone && folder !== null ? placeIn(clone.top, folder, manifest.session.cwd) : undefined;
      },
    };
  });
}

/**
 * Records where the handoff's work now lies. The work may have gone into another worktree, or have created the
 * session's folder.
 */
function settle(
  home: Home,
  { index, clone }: Job,
  { id, project, outcome }: Intake,
  place: number,
  applied: Plan | null,
): void {
  const fromTop = index.handoffs[place]?.folder ?? null;
  if (!clone || fromTop === null) return;
  withLockedHandoff(home, `${project}/${id}`, ({ folder, manifest, arrival }) => {
    if (!arrival) return;
    const earlier = listWorktrees(clone).find((top) => top === arrival.placement?.top && fs.existsSync(top));
    const placement = placeIn(applied?.top ?? earlier ?? clone.top, fromTop, manifest.session.cwd);
    const work = place === 0 && outcome !== 'behind' ? workOf(index) : arrival.work;
    writeArrival(folder, { ...arrival, placement, work });
  });
}

function workOf({ repository }: ExportIndex): SentWork | undefined {
  return repository ? { head: repository.head, files: repository.files } : undefined;
}
