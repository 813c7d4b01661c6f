// The ledger holds only redacted text, but a command must run in every round as it was typed. One that holds a secret
// is therefore kept in the user's config folder, beside their grants, and never under the root.

import path from 'node:path';
import { KitError } from '../../lib/errors/errors.ts';
import { makePrivateFolder } from '../../lib/files/atomic-write.ts';
import { type Surroundings, userConfigFolder } from '../../lib/places/user-folders.ts';
import { redact } from '../../lib/redaction/redact.ts';
import { readSealed, type StoredFormat, writeSealed } from '../../lib/seal/seal.ts';
import type { Terms } from '../model/events.ts';
import { firstIdOf } from '../model/review.ts';
import { requireAllowance } from './allowance.ts';
import { namingCure } from './read.ts';

const FORMAT: StoredFormat = { format: 'handoff-kit.review-commands', version: 1 };

export interface Commands {
  readonly checks: readonly string[];
  readonly reviewer?: string;
}

export function commandsIn({ checkCommands, reviewer }: Pick<Terms, 'checkCommands' | 'reviewer'>): Commands {
  return { checks: checkCommands, reviewer: reviewer?.command };
}

/** Writes nothing where redaction leaves every command as it is. */
export function keepSecretCommands(surroundings: Surroundings, id: string, commands: Commands): boolean {
  if ([...commands.checks, commands.reviewer ?? ''].every((command) => redact(command) === command)) return false;
  const file = fileFor(surroundings, id);
  makePrivateFolder(path.dirname(file));
  writeSealed(file, FORMAT, commands);
  return true;
}

/** The only way to a command that is to run. Throws for someone else's that this user has not allowed. */
export function commandsAsTyped(surroundings: Surroundings, terms: Terms): Commands {
  requireAllowance(surroundings, terms);
  if (!keepsCommandsHere(terms)) return commandsIn(terms);
  const file = fileFor(surroundings, firstIdOf(terms));
  const kept = namingCure(terms.id, () => readSealed<Commands>(file, FORMAT));
  if (kept) return kept;
  throw new KitError('io', `A command of review ${terms.id} holds a secret and was kept in ${file}, which is missing.`);
}

/** A missing file is no damage: it may lie in the config folder of another user, or outside a sandbox. */
export function checkSecretCommands(surroundings: Surroundings, terms: Terms): void {
  if (keepsCommandsHere(terms)) namingCure(terms.id, () => readSealed(fileFor(surroundings, firstIdOf(terms)), FORMAT));
}

function keepsCommandsHere({ hasSecretCommands, arrivedFrom }: Terms): boolean {
  return hasSecretCommands && arrivedFrom === undefined;
}

function fileFor(surroundings: Surroundings, id: string): string {
  return path.join(userConfigFolder(surroundings), 'review-commands', `${id}.json`);
}
