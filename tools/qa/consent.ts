// Whether the user has agreed to report-based review.
import type { Repository } from '../git/repository.ts';
import { type ChoicesFile, changeChoices, readChoices } from '../lib/config/choices.ts';
import { KitError } from '../lib/errors/errors.ts';
import type { Surroundings } from '../lib/places/user-folders.ts';

export const CONSENT: ChoicesFile<Choices> = {
  name: 'qa-consent.json',
  format: { format: 'handoff-kit.qa.consent', version: 1 },
  none: { repositories: {} },
  // An agent may follow this advice, so it must not be a grant.
  cure: 'handoff qa consent revoke --global',
};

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
  const { global, repositories } = readChoices(CONSENT, surroundings);
  const own = repository && repositories[repository.commonDir];
  if (own) return { ...own, scope: 'repository' };
  return global ? { ...global, scope: 'global' } : { granted: false, scope: 'none' };
}

/** Records the choice for the repository or, without one, for all. A global refusal also takes back every grant. */
export function recordConsent(
  surroundings: Surroundings,
  repository: Repository | undefined,
  granted: boolean,
  warn: (message: string) => void,
): void {
  changeChoices(CONSENT, surroundings, warn, ({ global, repositories }) => {
    const choice = { granted, at: new Date().toISOString() };
    const kept = Object.entries(repositories).filter(([, earlier]) => granted || !earlier.granted);
    return repository
      ? { global, repositories: { ...repositories, [repository.commonDir]: choice } }
      : { global: choice, repositories: Object.fromEntries(kept) };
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
