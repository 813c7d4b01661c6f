import { conform, type Schema } from '../../lib/json/schema.ts';
import type { LedgerRecord } from '../../lib/ledger/chain.ts';
import { corrupt } from '../../lib/seal/seal.ts';
import type { ReviewEvent, Submission, Terms } from '../model/events.ts';
import { MAX_TIMEOUT_SECONDS } from '../model/review.ts';

const OBJECT_ID = /^(?:[0-9a-f]{40}|[0-9a-f]{64})$/;
const PACK_FILE = /^objects\/pack\/pack-[0-9a-f]{40,64}\.pack$/;

export type EventRecord = LedgerRecord<ReviewEvent>;

/** Makes one record of another machine's ledger typed. Its ids and paths go to git and the file system, so they are checked too. */
export function checkEvent(value: unknown, schema: Schema, file: string, seq: number): EventRecord {
  if (value === undefined) throw corrupt(file, `record ${seq} is not JSON, or is too complex`);
  const event = conform<EventRecord>(value, schema, `${file}, record ${seq}`, 'corrupt');
  const isInPlace = event.seq === seq && (event.type === 'started') === (seq === 1);
  if (!isInPlace) throw corrupt(file, `record ${seq} is out of place`);
  if (!isTime(event.at) || event.actor.includes('\0') || !hasSoundHandles(event)) {
    throw corrupt(file, `record ${seq} has a time, a path or an id that no review writes`);
  }
  return event;
}

function hasSoundHandles(event: ReviewEvent): boolean {
  switch (event.type) {
    case 'started':
      return event.submission.round === 1 && areSoundTerms(event.terms) && isSoundSubmission(event.submission);
    case 'revised':
      return isSoundSubmission(event.submission);
    case 'claimed':
      return isPath(event.checkout) && isTime(event.expiresAt);
    case 'failed':
      return event.findings.every(({ file = '' }) => isPath(file));
    case 'completed':
      return OBJECT_ID.test(event.tree);
    default:
      return true;
  }
}

function areSoundTerms({ base, worktree, gitFolder, reviewer }: Terms): boolean {
  const hasOneRoute = !reviewer || (reviewer.harness === undefined) !== (reviewer.command === undefined);
  const endsInTime = (reviewer?.timeoutSeconds ?? 0) <= MAX_TIMEOUT_SECONDS;
  return OBJECT_ID.test(base.id) && [worktree, gitFolder].every(isPath) && hasOneRoute && endsInTime;
}

function isSoundSubmission({ tree, from, pack, changedFiles, filteredFiles = [] }: Submission): boolean {
  const ids = [tree, from, ...filteredFiles.flatMap(({ id }) => id ?? [])];
  const paths = [
    ...changedFiles.flatMap(({ path, oldPath = '' }) => [path, oldPath]),
    ...filteredFiles.map(({ path }) => path),
  ];
  return PACK_FILE.test(pack.file) && ids.every((id) => OBJECT_ID.test(id)) && paths.every(isPath);
}

function isPath(text: string): boolean {
  return !text.includes('\0');
}

/** Times are compared as text, so only the one spelling will do. */
function isTime(text: string): boolean {
  return new Date(text).toJSON() === text;
}
