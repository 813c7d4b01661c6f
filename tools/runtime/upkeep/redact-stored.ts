// Applies today's rules to what was stored under earlier ones. No copy is kept, since that would keep the secrets.
import path from 'node:path';
import { tryEach } from '../../lib/errors/best-effort.ts';
import type { KitError } from '../../lib/errors/errors.ts';
import { namesIn } from '../../lib/files/names-in.ts';
import type { Home } from '../../lib/handoff-root.ts';
import { EMPTY_LEDGER } from '../../lib/ledger/chain.ts';
import { DAMAGED_FOLDER } from '../../lib/ledger/keep-aside.ts';
import { finishReplacement, replaceRecords } from '../../lib/ledger/mend.ts';
import { checkTailIsUnfinishedAppend, readLedger } from '../../lib/ledger/reader.ts';
import { redactArguments } from '../../lib/redaction/arguments.ts';
import { writeSealed } from '../../lib/seal/seal.ts';
import { checkpointOf } from '../jobs/journal.ts';
import { redactSteps } from '../jobs/plan.ts';
import { statusOfStored } from '../jobs/status.ts';
import { StepStates } from '../jobs/step-states.ts';
import {
  firstSealOf,
  type JobFiles,
  listJobFiles,
  lockJob,
  readJob,
  recordsThatHappened,
  SEALED_PLAN,
  type StoredJob,
} from '../jobs/store.ts';
import {
  type Authorization,
  authorizationsFile,
  changeAuthorizations,
  readAuthorizations,
} from '../judging/authorizations.ts';
import { logFolder, logLedger } from '../log/folder.ts';
import { changingLog, committedEnd, type LogRecord, readingLog } from '../log/log.ts';
import { now, redactRecord } from '../log/records.ts';
import type { RedactionNote } from './notes.ts';

export interface Redacted {
  readonly file: string;
  /** How many of its records, steps or authorizations held a secret. */
  readonly entries: number;
}

export interface Redaction {
  readonly redacted: Redacted[];
  /** What holds a secret, or may, and was not changed. */
  readonly left: { readonly path: string; readonly why: string }[];
  readonly faults: KitError[];
}

export function redactStored(home: Home, isDryRun: boolean): Redaction {
  const left: Redaction['left'] = [];
  const { results, faults } = tryEach([
    () => [redactLog(home, isDryRun)],
    ...listJobFiles(home).map((files) => () => redactJob(files, isDryRun, left)),
    () => [redactAuthorizations(home, isDryRun)],
  ]);
  for (const folder of foldersKeptAside(home)) {
    left.push({ path: folder, why: 'It holds damaged originals. Delete it once you no longer need them.' });
  }
  return { redacted: results.flat().filter(({ entries }) => entries > 0), left, faults };
}

function redactLog(home: Home, isDryRun: boolean): Redacted {
  const entries = readingLog(home, ({ recordsFile }, end) => {
    checkTailIsUnfinishedAppend(recordsFile, end);
    return countChanged(readLedger<LogRecord>(recordsFile, end), redactRecord);
  });
  if (entries > 0 && !isDryRun) {
    changingLog(home, (ledger, lock) => {
      const records = readLedger<LogRecord>(ledger.recordsFile, committedEnd(ledger) ?? EMPTY_LEDGER);
      replaceRecords(ledger, redactedWithNote(records, entries, lock.keepAlive));
    });
  }
  return { file: logLedger(home).recordsFile, entries };
}

function redactJob(files: JobFiles, isDryRun: boolean, left: Redaction['left']): Redacted[] {
  const stored = readJob(files);
  const { inJournal, inPlan, isOver } = secretsOf(stored);
  if (inPlan > 0 && !isOver) {
    left.push({ path: files.plan, why: 'The job has steps left to run, and needs its commands as they were written.' });
  }
  const found = [
    { file: files.journal.recordsFile, entries: inJournal },
    { file: files.plan, entries: isOver ? inPlan : 0 },
  ];
  if (isDryRun || found.every(({ entries }) => entries === 0)) return found;
  const lock = lockJob(files, stored.session);
  try {
    finishReplacement(files.journal);
    rewriteJob(files, lock.keepAlive);
  } finally {
    lock.release();
  }
  return found;
}

function rewriteJob(files: JobFiles, keepAlive: () => void): void {
  const stored = readJob(files);
  const { plan, checkpoint } = stored;
  const { inJournal, inPlan, isOver } = secretsOf(stored);
  const records = recordsThatHappened(stored);
  if (inJournal > 0) {
    const summary = checkpointOf(plan, new StepStates(records), checkpoint.runner);
    replaceRecords(files.journal, redactedWithNote(records, inJournal, keepAlive), summary);
  }
  if (inPlan > 0 && isOver && plan.kind === 'commands') {
    const { seal: _, ...content } = plan;
    const redacted = { ...content, steps: redactSteps(plan.steps), redacted_from: firstSealOf(plan) };
    writeSealed(files.plan, SEALED_PLAN, redacted);
  }
}

function secretsOf(stored: StoredJob): { inJournal: number; inPlan: number; isOver: boolean } {
  const { plan, records, unsealed } = stored;
  const { steps_done, steps_total } = statusOfStored(stored);
  return {
    inJournal: countChanged(unsealed ? [...records, unsealed] : records, redactRecord),
    inPlan: plan.kind === 'commands' ? countChanged(plan.steps, (step) => redactSteps([step])[0]) : 0,
    isOver: steps_done === steps_total,
  };
}

/** An authorization is matched by its hash, so it stays in force. */
function redactAuthorizations(home: Home, isDryRun: boolean): Redacted {
  const redactOne = (one: Authorization): Authorization =>
    'command' in one.subject
      ? { ...one, subject: { ...one.subject, command: redactArguments(one.subject.command) } }
      : one;
  const entries = countChanged(readAuthorizations(home, { withExpired: true }), redactOne);
  if (entries > 0 && !isDryRun) changeAuthorizations(home, (standing) => standing.map(redactOne));
  return { file: authorizationsFile(home), entries };
}

function* redactedWithNote(records: Iterable<object>, changed: number, keepAlive: () => void): Generator<object> {
  for (const record of records) {
    keepAlive();
    yield redactRecord(record);
  }
  yield { type: 'redaction', time: now(), records: changed } satisfies RedactionNote;
}

function countChanged<Item>(items: Iterable<Item>, change: (item: Item) => unknown): number {
  let changed = 0;
  for (const item of items) if (JSON.stringify(change(item)) !== JSON.stringify(item)) changed++;
  return changed;
}

function foldersKeptAside(home: Home): string[] {
  const jobs = path.join(home.stateFolder, 'jobs');
  const owners = [
    logFolder(home),
    ...namesIn(jobs).map((name) => path.join(jobs, name)),
    path.dirname(authorizationsFile(home)),
  ];
  return owners.map((owner) => path.join(owner, DAMAGED_FOLDER)).filter((folder) => namesIn(folder).length > 0);
}
