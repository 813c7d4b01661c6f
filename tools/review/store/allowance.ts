// What a review from another machine would run is its sender's choice. Whether this user allows it is kept beside their
// grants.
import path from 'node:path';
import { KitError } from '../../lib/errors/errors.ts';
import { makePrivateFolder } from '../../lib/files/atomic-write.ts';
import { type Surroundings, userConfigFolder } from '../../lib/places/user-folders.ts';
import { readSealed, type StoredFormat, unlessCorrupt, writeSealed } from '../../lib/seal/seal.ts';
import { printableJson } from '../../lib/text/printable.ts';
import type { Terms } from '../model/events.ts';
import type { Review } from '../model/review.ts';

const FORMAT: StoredFormat = { format: 'handoff-kit.review-allowance', version: 1 };

type Runnable = Pick<Terms, 'checkCommands' | 'reviewer'>;

/** A review, or the terms of one that is being started. */
type Subject = Terms & Partial<Pick<Review, 'status' | 'current'>>;

/** Throws where someone else has chosen what would run, unless this user has allowed exactly that. */
export function requireAllowance(surroundings: Surroundings, terms: Subject): void {
  if (!needsAllowance(terms)) return;
  const { id, arrivedFrom } = terms;
  const allowed = unlessCorrupt(() => readSealed<Runnable>(fileFor(surroundings, id), FORMAT));
  const runs = whatItRuns(terms);
  if (allowed && whatItRuns(allowed).join('\n') === runs.join('\n')) return;
  const cause =
    arrivedFrom === undefined
      ? `This round of review ${id} came from another machine, and this would run on its files:`
      : `Review ${id} came from ${arrivedFrom}, and would run this on your machine:`;
  const cure = `Nothing was run. If you agree, say so with "handoff review allow ${id}".`;
  throw new KitError('not_authorized', [cause, ...runs.map((line) => `  ${line}`), cure].join('\n'), {
    id,
    reason: 'not_allowed',
  });
}

export function needsAllowance(terms: Subject): boolean {
  if (terms.arrivedFrom !== undefined) return whatItRuns(terms).length > 0;
  // This user's own reviewer works in a copy of the snapshot, and may run what it finds there.
  return terms.reviewer !== undefined && terms.status === 'awaiting_qa' && terms.current?.isFromElsewhere === true;
}

export function allow(surroundings: Surroundings, terms: Terms): void {
  const { id, checkCommands, reviewer, hasSecretCommands, arrivedFrom } = terms;
  if (hasSecretCommands && arrivedFrom !== undefined) {
    const cause = `A command of review ${id} holds a secret, which stayed on its developer's machine.`;
    throw new KitError('wrong_state', `${cause} It can run only there; "claim", "pass" and "fail" work here.`);
  }
  const file = fileFor(surroundings, id);
  makePrivateFolder(path.dirname(file));
  writeSealed(file, FORMAT, { checkCommands, reviewer } satisfies Runnable);
}

/** One line each. Quoted as JSON, so that no line break or control character hides a part. */
export function whatItRuns({ checkCommands, reviewer }: Runnable): string[] {
  const checks = checkCommands.map((command) => `check: ${printableJson(command)}`);
  if (!reviewer) return checks;
  const { timeoutSeconds: _, ...route } = reviewer;
  return [...checks, `reviewer: ${printableJson(route)}`];
}

function fileFor(surroundings: Surroundings, id: string): string {
  return path.join(userConfigFolder(surroundings), 'allowed-reviews', `${id}.json`);
}
