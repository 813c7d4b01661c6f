// What a review from another machine would run is its sender's choice. This user's say is kept beside their grants.
import path from 'node:path';
import { KitError } from '../../lib/errors/errors.ts';
import { makePrivateFolder } from '../../lib/files/atomic-write.ts';
import { type Surroundings, userConfigFolder } from '../../lib/places/user-folders.ts';
import { readSealed, type StoredFormat, unlessCorrupt, writeSealed } from '../../lib/seal/seal.ts';
import { printableJson } from '../../lib/text/printable.ts';
import type { Terms } from '../model/events.ts';

const FORMAT: StoredFormat = { format: 'handoff-kit.review-allowance', version: 1 };

type Runnable = Pick<Terms, 'checkCommands' | 'reviewer'>;

/** Throws unless the review began here, runs nothing, or this user has allowed exactly what it runs. */
export function requireAllowance(surroundings: Surroundings, terms: Terms): void {
  if (!needsAllowance(terms)) return;
  const { id, arrivedFrom } = terms;
  const allowed = unlessCorrupt(() => readSealed<Runnable>(fileFor(surroundings, id), FORMAT));
  const runs = whatItRuns(terms);
  if (allowed && whatItRuns(allowed).join('\n') === runs.join('\n')) return;
  const cause = `Review ${id} came from ${arrivedFrom}, and would run this on your machine:`;
  const cure = `Nothing was run. If you agree, say so with "handoff review allow ${id}".`;
  throw new KitError('not_authorized', [cause, ...runs.map((line) => `  ${line}`), cure].join('\n'), {
    id,
    reason: 'not_allowed',
  });
}

export function needsAllowance(terms: Terms): boolean {
  return terms.arrivedFrom !== undefined && whatItRuns(terms).length > 0;
}

export function allow(surroundings: Surroundings, { id, checkCommands, reviewer, hasSecretCommands }: Terms): void {
  if (hasSecretCommands) {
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
