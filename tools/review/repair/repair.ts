import fs from 'node:fs';
import path from 'node:path';
import { makePrivateFolder, renameIntoPlace, syncFolder } from '../../lib/files/atomic-write.ts';
import { DAMAGED_FOLDER, keepAside } from '../../lib/ledger/keep-aside.ts';
import { finishReplacement, replaceRecords } from '../../lib/ledger/mend.ts';
import { damageMetBy, describeDamage } from '../../lib/seal/seal.ts';
import type { ReviewEvent, ReviewRepair } from '../model/events.ts';
import { applyEvent, foldEvents } from '../model/fold.ts';
import { isActive, isBeyondReopening, type Review } from '../model/review.ts';
import { readReviewArrival } from '../store/arrival.ts';
import { sweepCheckouts } from '../store/checkouts.ts';
import { endedMark, LOCK } from '../store/layout.ts';
import { ledgerIn, readReview } from '../store/read.ts';
import { checkSecretCommands } from '../store/secret-commands.ts';
import { indexFileOf, isPruned } from '../store/snapshots.ts';
import { asItIsHere } from '../store/stand-in.ts';
import { type Acting, actNow, store, withReviewLock } from '../store/write.ts';
import { checkPack, findReviewDamage, roundsWithSnapshot } from '../verify.ts';
import { type Remains, readRemains } from './remains.ts';

export type RepairedReview = { readonly id: string } & (
  | { readonly outcome: 'unchanged'; readonly review: Review }
  | ({ readonly outcome: 'repaired'; readonly review: Review; readonly repair: ReviewRepair } & Found)
  /** Its start is lost, so it is no longer among the reviews. */
  | ({ readonly outcome: 'set-aside' } & Found)
);

interface Found {
  readonly damage: string;
  /** The folder with the files as they were. */
  readonly keptIn: string;
}

/** Takes a damaged review back to the last state that its intact events prove. One that cannot go on is closed. */
export function repairReview(acting: Acting): RepairedReview {
  const { home, folder } = acting;
  const id = path.basename(folder);
  return withReviewLock(home, folder, (): RepairedReview => {
    finishReplacement(ledgerIn(folder));
    const fault = findReviewDamage(home, folder);
    if (!fault) return { id, outcome: 'unchanged', review: readReview(folder).review };
    const damage = describeDamage(fault);
    const remains = readRemains(folder);
    const recorded = foldEvents(remains.events);
    if (!recorded) return { id, outcome: 'set-aside', damage, keptIn: setAside(folder) };
    const salvaged = asItIsHere(folder, recorded, readReviewArrival(folder));
    const { review, repair } = mend(acting, remains, salvaged, damage);
    sweepCheckouts(review, home.cwd);
    return { id, outcome: 'repaired', damage, keptIn: path.join(folder, repair.keptIn), review, repair };
  });
}

function mend(
  { home, folder, actor }: Acting,
  { events, lostEvents, isEndUnknown, summary }: Remains,
  salvaged: Review,
  damage: string,
): { review: Review; repair: ReviewRepair } {
  const ledger = ledgerIn(folder);
  const badRounds = roundsWithSnapshot({ folder, review: salvaged }).filter((round) =>
    damageMetBy(() => checkPack(folder, round)),
  );
  const badPacks = badRounds
    .map(({ pack }) => path.join(folder, pack.file))
    .flatMap((file) => [indexFileOf(file), file]);
  const kept = keepAside([ledger.recordsFile, ledger.headFile, ...badPacks], path.join(folder, DAMAGED_FOLDER));
  const hasFallenBack = summary && (summary.status !== salvaged.status || summary.round !== salvaged.current.round);
  const repair: ReviewRepair = {
    damage,
    lostEvents,
    isEndUnknown,
    stoodAt: hasFallenBack ? { status: summary.status, round: summary.round } : undefined,
    lostSnapshots: badRounds.map(({ round }) => round),
    lostCommands: damageMetBy(() => checkSecretCommands(home, salvaged)) !== undefined,
    keptIn: `${DAMAGED_FOLDER}/${path.basename(kept)}`,
  };

  const act = actNow(actor);
  const added: ReviewEvent[] = [{ type: 'repaired', repair, ...act }];
  // One that had ended must not come back as the active review.
  const mustEnd =
    summary?.link === 'closed' || isPruned(folder) || isBeyondReopening(added.reduce(applyEvent, salvaged));
  if (mustEnd && isActive(salvaged)) added.push({ type: 'closed', ...act });
  const review = added.reduce(applyEvent, salvaged);
  store(folder, review, (head) => replaceRecords(ledger, [...events, ...added], head));
  for (const file of badPacks) fs.rmSync(file, { force: true });
  return { review, repair };
}

/** Moves the whole folder, our own lock with it. Returns its new place. */
function setAside(folder: string): string {
  const parent = path.dirname(folder);
  makePrivateFolder(path.join(parent, DAMAGED_FOLDER));
  const place = path.join(
    parent,
    DAMAGED_FOLDER,
    `${path.basename(folder)}-${new Date().toISOString().replaceAll(':', '-')}`,
  );
  renameIntoPlace(folder, place);
  syncFolder(parent);
  for (const leftover of [path.join(place, LOCK), endedMark(folder)])
    fs.rmSync(leftover, { recursive: true, force: true });
  return place;
}
