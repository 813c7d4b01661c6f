import fs from 'node:fs';
import path from 'node:path';
import { type Home, makeStateFolder } from '../../lib/handoff-root.ts';
import { DAMAGED_FOLDER, keepAside } from '../../lib/ledger/keep-aside.ts';
import { finishReplacement, replaceRecords } from '../../lib/ledger/mend.ts';
import { mergeRanges, type SeqRange, subtractRanges } from '../../lib/ledger/ranges.ts';
import { type Salvage, salvageLedger } from '../../lib/ledger/salvage.ts';
import type { LedgerHead } from '../../lib/ledger/sealed-ledger.ts';
import { identifyProcess } from '../../lib/process/identity.ts';
import { unlessCorrupt, writeSealed } from '../../lib/seal/seal.ts';
import { workLog } from '../jobs/drill.ts';
import { checkpointOf } from '../jobs/journal.ts';
import { type JobStatus, statusOf } from '../jobs/status.ts';
import { StepStates } from '../jobs/step-states.ts';
import {
  type Checkpoint,
  isStarted,
  type JobFiles,
  type JournalRecord,
  lockJob,
  readCheckpoint,
  readJob,
  SEALED_PLAN,
  sessionOf,
} from '../jobs/store.ts';
import { damageOf } from './damage.ts';
import { recordsOfLostSteps } from './lost-steps.ts';
import type { RepairNote } from './notes.ts';
import { provenPlan } from './proven-plan.ts';
import { markedRecords, repairNote } from './salvaged.ts';

export type JobRepair = { readonly session: string } & Mended;

type Mended =
  | (RepairNote & { readonly status: JobStatus })
  /** Its plan is lost, so it cannot go on. */
  | { readonly set_aside: true; readonly damage: string; readonly kept_in: string; readonly done: readonly string[] };

export function repairJob(home: Home, files: JobFiles): JobRepair | undefined {
  const findDamage = (): string | undefined => (isStarted(files) ? damageOf(() => readJob(files)) : undefined);
  if (!findDamage()) return undefined;
  const session = sessionOf(files);
  const lock = lockJob(files, session);
  try {
    finishReplacement(files.journal);
    const damage = findDamage();
    if (!damage) return undefined;
    makeStateFolder(home, 'checkpoints');
    return { session, ...mend(files, damage) };
  } finally {
    lock.release();
  }
}

function mend(files: JobFiles, damage: string): Mended {
  const { journal } = files;
  const checkpoint = unlessCorrupt(() => readCheckpoint(files));
  const proven = provenPlan(files, checkpoint);
  const salvage = salvageJournal(files, checkpoint);
  const kept = [...markedRecords(salvage)];
  const originals = [files.plan, workLog(files), journal.recordsFile, journal.headFile];
  const keptIn = keepAside(originals, path.join(files.folder, DAMAGED_FOLDER));
  if (!proven) {
    // The plan goes first, so that a kill in between leaves a job that is set aside again.
    for (const file of originals) fs.rmSync(file, { force: true });
    return { set_aside: true, damage, kept_in: keptIn, done: idsOfDoneSteps(kept) };
  }

  const { plan } = proven;
  const note = repairNote(salvage, damage, keptIn);
  const lost = recordsOfLostSteps(plan, kept, {
    seqs: mergeRanges(note.missing, note.unproven_records),
    finished: checkpoint?.ledger.records === salvage.records ? checkpoint.steps_finished : undefined,
    mayGoFurther: salvage.isEndUnknown && !endsOnARecord(journal.recordsFile, salvage),
  });
  const added = [note, ...lost].map((record, index) => ({ seq: salvage.records + 1 + index, ...record }));
  const records = [...kept, ...added];
  const steps = new StepStates(records);
  replaceRecords(journal, records, checkpointOf(plan, steps, checkpoint?.runner ?? identifyProcess()));
  if (proven.isRebuilt) writeSealed(files.plan, SEALED_PLAN, plan);
  return { ...note, status: statusOf(plan, steps, false) };
}

/** Records beyond the checkpoint are kept too. They tell of steps that ran, which must not run again. */
function salvageJournal({ journal }: JobFiles, checkpoint: LedgerHead<Checkpoint> | undefined): Salvage<JournalRecord> {
  const whole = salvageLedger<JournalRecord>(journal.recordsFile, undefined);
  if (!checkpoint) return whole;
  const sealed = salvageLedger<JournalRecord>(journal.recordsFile, checkpoint.ledger);
  if (whole.records <= sealed.records) return sealed;
  const beyond = (ranges: readonly SeqRange[]): SeqRange[] => subtractRanges(ranges, [[0, sealed.records]]);
  return {
    ...whole,
    missing: mergeRanges(sealed.missing, beyond(whole.missing)),
    unproven: mergeRanges(sealed.unproven, beyond(whole.unproven)),
    *read() {
      yield* sealed.read();
      for (const record of whole.read()) if (record.seq > sealed.records) yield record;
    },
  };
}

/** Whether the file's last line is its last good record. If not, or if it is empty, more records may have followed. */
function endsOnARecord(file: string, { records }: Salvage<unknown>): boolean {
  if (records === 0) return false;
  const lastLine = fs.readFileSync(file, 'latin1').trimEnd().split('\n').at(-1) ?? '';
  return lastLine.startsWith(`{"seq":${records},`) && !lastLine.includes('{"seq":', 1);
}

function idsOfDoneSteps(records: readonly (JournalRecord & { readonly seq: number })[]): string[] {
  const ids = new Map(records.flatMap((record) => (record.type === 'decision' ? [[record.step, record.id]] : [])));
  return new StepStates(records).inState('done').map(([step]) => ids.get(step) ?? `number ${step}`);
}
