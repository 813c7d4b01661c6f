import { readFileSync } from 'node:fs';
import path from 'node:path';
import { listChanges } from '../git/changes.ts';
import { asKitError, type KitError, messageOf, unlessMissing } from '../lib/errors/errors.ts';
import type { Surroundings } from '../lib/places/user-folders.ts';
import { corrupt, damageMetBy } from '../lib/seal/seal.ts';
import { sha256 } from '../lib/seal/sha256.ts';
import { isBeyondReopening, type Round, roundsOf } from './model/review.ts';
import { describeRepair } from './model/wording.ts';
import { namingCure, readReview, type StoredReview } from './store/read.ts';
import { checkSecretCommands } from './store/secret-commands.ts';
import { indexFileOf, isPruned, snapshotsOf } from './store/snapshots.ts';

export type Verification = { readonly id: string } & (
  | { readonly ok: true; readonly records: number; readonly rounds: number; readonly warnings: readonly string[] }
  | { readonly ok: false; readonly code: 'corrupt'; readonly message: string }
);

/** Checks the ledger against its chain and seal, and each snapshot's pack against the hash in the ledger. */
export function verifyReview(surroundings: Surroundings, folder: string): Verification {
  const id = path.basename(folder);
  try {
    const stored = readReview(folder);
    const rounds = roundsOf(stored.review);
    checkBesideLedger(surroundings, stored);
    const warnings = [
      ...stored.review.repairs.map((repair) => `${id} was damaged and repaired: ${describeRepair(repair)}.`),
      ...(isPruned(folder) ? [`The snapshots of ${id} were pruned, so only its ledger was checked.`] : []),
      ...roundsWithSnapshot(stored).flatMap((round) => whyUnreadable(surroundings, stored, round)),
    ];
    return { id, ok: true, records: stored.end.records, rounds: rounds.length, warnings };
  } catch (error) {
    const fault = asKitError(error);
    if (fault?.code !== 'corrupt') throw error;
    return { ...fault.details, id, ok: false, code: 'corrupt', message: fault.message };
  }
}

/** The first damage to any file of the review. It runs no git. */
export function findReviewDamage(surroundings: Surroundings, folder: string): KitError | undefined {
  return damageMetBy(() => checkBesideLedger(surroundings, readReview(folder)));
}

function checkBesideLedger(surroundings: Surroundings, stored: StoredReview): void {
  checkSnapshots(stored);
  if (!isBeyondReopening(stored.review)) checkSecretCommands(surroundings, stored.review);
}

export function checkSnapshots({ folder, review }: StoredReview): void {
  for (const round of roundsWithSnapshot({ folder, review })) namingCure(review.id, () => checkPack(folder, round));
}

/** All but those whose snapshot was pruned, or is on record as lost. */
export function roundsWithSnapshot({ folder, review }: Pick<StoredReview, 'folder' | 'review'>): Round[] {
  if (isPruned(folder)) return [];
  const lost = review.repairs.flatMap(({ lostSnapshots }) => lostSnapshots);
  return roundsOf(review).filter(({ round }) => !lost.includes(round));
}

export function checkPack(folder: string, { round, pack }: Round): void {
  const check = (file: string, hash: string): void => {
    const bytes = unlessMissing(() => readFileSync(file));
    if (!bytes) throw corrupt(file, `the snapshot of round ${round} is missing`);
    if (sha256(bytes) !== hash) throw corrupt(file, `the snapshot of round ${round} does not match its hash`);
  };
  check(path.join(folder, pack.file), pack.sha256);
  check(indexFileOf(path.join(folder, pack.file)), pack.indexSha256);
}

/** A repository that has gone is no damage to the record: the briefs and verdicts still read. */
function whyUnreadable(surroundings: Surroundings, stored: StoredReview, { round, from, tree }: Round): string[] {
  try {
    listChanges(snapshotsOf(surroundings, stored), { base: from, head: tree });
    return [];
  } catch (error) {
    if (!asKitError(error)) throw error;
    return [`The files of round ${round} cannot be read. ${messageOf(error)}`];
  }
}
