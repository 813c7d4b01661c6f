// A job is written in this order: its plan, an empty checkpoint, then one journal record at a time, each followed by
// a new checkpoint. So after a crash the journal is at most one record ahead of the checkpoint.
import fs from 'node:fs';
import path from 'node:path';
import { unlessFaulty } from '../../lib/errors/best-effort.ts';
import { KitError, unlessMissing } from '../../lib/errors/errors.ts';
import { readRange, withFile } from '../../lib/files/byte-source.ts';
import { folderName } from '../../lib/files/folder-name.ts';
import { type Lock, tryLock } from '../../lib/files/lock.ts';
import { namesIn } from '../../lib/files/names-in.ts';
import type { Home } from '../../lib/handoff-root.ts';
import type { LedgerEnd, LedgerRecord } from '../../lib/ledger/chain.ts';
import { readBesideReplacement } from '../../lib/ledger/mend.ts';
import { type LedgerHead, readHead, readRecords, type SealedLedger } from '../../lib/ledger/sealed-ledger.ts';
import type { ProcessIdentity } from '../../lib/process/identity.ts';
import { corrupt, readSealed, type Sealed, type StoredFormat } from '../../lib/seal/seal.ts';
import { commandLine } from '../../lib/text/wording.ts';
import type { DecisionRecord, OutcomeRecord, Provenance } from '../log/records.ts';
import { namingCure } from '../upkeep/cure.ts';
import type { RedactionNote, RepairNote } from '../upkeep/notes.ts';
import type { Plan } from './plan.ts';

export const SEALED_PLAN: StoredFormat = { format: 'handoff-kit.job', version: 1 };

export type JournalRecord = (StepRecord | RepairNote | RedactionNote) & Provenance;

export type StepRecord = { readonly step: number } & (
  | (DecisionRecord & { readonly id: string })
  | { readonly type: 'process'; readonly time: string; readonly process: ProcessIdentity }
  | OutcomeRecord
  | { readonly type: 'skip'; readonly time: string }
  /** A repair found that the step may have run. `finished` where the checkpoint's count shows that it ended. */
  | { readonly type: 'lost'; readonly time: string; readonly finished?: true }
);

export interface Checkpoint {
  readonly session: string;
  readonly plan_seal: string;
  readonly steps_total: number;
  /** Done or skipped. */
  readonly steps_finished: number;
  /** The process that wrote this checkpoint. */
  readonly runner: ProcessIdentity;
}

export interface JobFiles {
  readonly folder: string;
  readonly plan: string;
  /** Its head is the checkpoint. */
  readonly journal: SealedLedger;
}

export interface StoredJob {
  readonly session: string;
  readonly plan: Sealed<Plan>;
  readonly checkpoint: Checkpoint & { readonly ledger: LedgerEnd };
  readonly records: readonly LedgerRecord<JournalRecord>[];
  /** The record that a crash kept from being sealed. */
  readonly unsealed: LedgerRecord<JournalRecord> | undefined;
}

export function jobFiles(home: Home, session: string): JobFiles {
  if (/^\.{0,2}$|[\\/]/.test(session)) {
    throw new KitError('usage', `--session must be a name, not a path, but got "${session}".`);
  }
  return filesNamed(home, folderName(session));
}

/** Also those that have lost their checkpoint or their folder. */
export function listJobFiles(home: Home): JobFiles[] {
  const checkpoints = namesIn(path.join(home.stateFolder, 'checkpoints')).filter((name) => name.endsWith('.json'));
  const folders = namesIn(path.join(home.stateFolder, 'jobs'));
  const names = new Set([...checkpoints.map((name) => path.basename(name, '.json')), ...folders]);
  // No job's name begins with a dot, but what other programs leave in a folder does.
  const jobs = [...names].filter((name) => !name.startsWith('.')).map((name) => filesNamed(home, name));
  return jobs.filter(isStarted);
}

/** A job that has only its plan file crashed while it was being created, so its name is still free. */
export function isStarted({ journal }: JobFiles): boolean {
  return fs.existsSync(journal.headFile) || fs.existsSync(journal.recordsFile);
}

/** The job's name, as far as any of its files still tells it. */
export function sessionOf(files: JobFiles): string {
  const named = [
    unlessFaulty(() => readHead<Checkpoint>(files.journal))?.session,
    unlessFaulty(() => readSealed<Plan>(files.plan, SEALED_PLAN))?.session,
  ];
  return named.find((session) => session !== undefined && isNamed(files, session)) ?? path.basename(files.folder);
}

/** The command line that does this to the job. */
export function jobCommand(verb: string, session: string, ...flags: string[]): string {
  return commandLine(['handoff', 'runtime', verb, '--session', session, ...flags]);
}

/** Verifies all of it. Throws `not_found` if it was never started, and `corrupt` if anything was changed. */
export function readJob(files: JobFiles): StoredJob {
  return readingJournal(files, (journal, checkpoint) => {
    const { session, ledger } = checkpoint;
    const plan = readSealed<Plan>(files.plan, SEALED_PLAN);
    if (!plan) throw corrupt(files.plan, 'it is missing');
    if (firstSealOf(plan) !== checkpoint.plan_seal)
      throw corrupt(files.plan, 'it is not the plan that the checkpoint seals');

    const records = readRecords<JournalRecord>(journal, ledger);
    const [unsealed, ...further] = linesAfter(journal.recordsFile, ledger);
    // While a runner is at work the journal does get ahead of what was read above, but then the checkpoint moves too.
    if (further.length > 0 && readHead(journal)?.seal === checkpoint.seal) {
      throw corrupt(journal.headFile, 'it is older than the journal');
    }
    return { session, plan, checkpoint, records, unsealed: unsealed === undefined ? undefined : JSON.parse(unsealed) };
  });
}

/** Runs work that reads the journal. It takes no lock, so it may be run more than once. */
export function readingJournal<T>(
  files: JobFiles,
  read: (journal: SealedLedger, checkpoint: LedgerHead<Checkpoint>) => T,
): T {
  return namingCure(() => readBesideReplacement(files.journal, (journal) => read(journal, readCheckpoint(files))));
}

export function readCheckpoint(files: JobFiles): LedgerHead<Checkpoint> {
  const { headFile } = files.journal;
  const checkpoint = readHead<Checkpoint>(files.journal);
  if (!checkpoint) throw isStarted(files) ? corrupt(headFile, 'it is missing') : noSuchJob(files);
  if (!isNamed(files, checkpoint.session)) throw corrupt(headFile, `it belongs to the job "${checkpoint.session}"`);
  return checkpoint;
}

/** A step begins only once its decision is sealed, so an unsealed decision does not count. Any other record does. */
export function recordsThatHappened({ records, unsealed }: StoredJob): readonly LedgerRecord<JournalRecord>[] {
  return unsealed && unsealed.type !== 'decision' ? [...records, unsealed] : records;
}

/** The seal that the checkpoint names: the plan's first, even after its secrets were taken out. */
export function firstSealOf(plan: Sealed<Plan>): string {
  return plan.redacted_from ?? plan.seal;
}

/** Whoever writes to a job holds this. */
export function lockJob({ folder }: JobFiles, session: string): Lock {
  const lock = tryLock(path.join(folder, 'lock'));
  if (!lock) throw new KitError('usage', `Another process is already running the job "${session}".`);
  return lock;
}

export function noSuchJob({ journal }: JobFiles): KitError {
  const cure = '"handoff runtime jobs" lists those that do.';
  return new KitError('not_found', `There is no such job: ${journal.headFile} does not exist. ${cure}`);
}

export function isNamed({ folder }: JobFiles, session: string): boolean {
  return folderName(session).toLowerCase() === path.basename(folder).toLowerCase();
}

function filesNamed({ stateFolder }: Home, name: string): JobFiles {
  const folder = path.join(stateFolder, 'jobs', name);
  const journal = {
    format: 'handoff-kit.checkpoint',
    version: 1,
    recordsFile: path.join(folder, 'journal.jsonl'),
    headFile: path.join(stateFolder, 'checkpoints', `${name}.json`),
  };
  return { folder, plan: path.join(folder, 'plan.json'), journal };
}

/** Whole lines only. */
function linesAfter(file: string, { bytes }: LedgerEnd): string[] {
  const tail = unlessMissing(() => withFile(file, (source) => readRange(source, bytes, source.size)));
  return (tail?.toString() ?? '').split('\n').slice(0, -1);
}
