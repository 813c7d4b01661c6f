// Whether the user has agreed to report-based review. It lives in their own config folder, out of any project's reach.
import path from 'node:path';
import type { Repository } from '../git/repository.ts';
import { KitError } from '../lib/errors/errors.ts';
import { makePrivateFolder } from '../lib/files/atomic-write.ts';
import { withLock } from '../lib/files/lock.ts';
import { type Surroundings, userConfigFolder } from '../lib/places/user-folders.ts';
import { readSealed, type StoredFormat, writeSealed } from '../lib/seal/seal.ts';

const CONSENT: StoredFormat = { format: 'handoff-kit.qa.consent', version: 1 };

interface Choice {
  readonly granted: boolean;
  readonly at: string;
}

interface Choices {
  readonly global?: Choice;
  /** By the git folder that all worktrees of a repository share. */
  readonly repositories: Readonly<Record<string, Choice>>;
}

export interface Consent {
  readonly granted: boolean;
  /** Whose choice decides. `none` where the user has made none. */
  readonly scope: 'repository' | 'global' | 'none';
  readonly at?: string;
}

/** The repository's own choice outranks the global one. Without a repository, the global one. */
export function readConsent(surroundings: Surroundings, repository: Repository | undefined): Consent {
  const { global, repositories } = readChoices(surroundings);
  const own = repository && repositories[repository.commonDir];
  if (own) return { ...own, scope: 'repository' };
  return global ? { ...global, scope: 'global' } : { granted: false, scope: 'none' };
}

/** Records the choice for the repository or, without one, for all. A global refusal also takes back every grant. */
export function recordConsent(surroundings: Surroundings, repository: Repository | undefined, granted: boolean): void {
  const file = consentFile(surroundings);
  makePrivateFolder(path.dirname(file));
  withLock(`${file}.lock`, () => {
    const { global, repositories } = readChoices(surroundings);
    const choice = { granted, at: new Date().toISOString() };
    const kept = Object.entries(repositories).filter(([, earlier]) => granted || !earlier.granted);
    const choices: Choices = repository
      ? { global, repositories: { ...repositories, [repository.commonDir]: choice } }
      : { global: choice, repositories: Object.fromEntries(kept) };
    writeSealed(file, CONSENT, choices);
  });
}

export function requireConsent(repository: Repository): void {
  const { granted, scope } = readConsent(repository.surroundings, repository);
  if (granted) return;
  const cause =
    scope === 'none' ? 'No consent to report-based review is recorded' : 'Consent to report-based review was revoked';
  throw new KitError(
    'needs_auth',
    `${cause}, so nothing was analysed. If the user agrees, run "handoff qa consent grant".`,
  );
}

function readChoices(surroundings: Surroundings): Choices {
  return readSealed<Choices>(consentFile(surroundings), CONSENT) ?? { repositories: {} };
}

function consentFile(surroundings: Surroundings): string {
  return path.join(userConfigFolder(surroundings), 'qa-consent.json');
}
