import path from 'node:path';
import { type Repository, requireRepository } from '../../git/repository.ts';
import type { Options } from '../../lib/cli/verb.ts';
import type { Surroundings } from '../../lib/places/user-folders.ts';
import { requireConsent } from '../consent.ts';
import type { RefRange } from '../evidence/gather.ts';

export const RANGE_USAGE = '[DIR] [--base REF] [--head REF] [--include-working-tree]';

export const RANGE_OPTIONS = {
  base: { type: 'string', value: 'REF', help: 'Compare from the merge base with REF (default: the default branch)' },
  head: { type: 'string', value: 'REF', help: 'Compare up to REF (default: HEAD)' },
  'include-working-tree': { type: 'boolean', help: 'Take in staged, unstaged and untracked work' },
  'require-consent': { type: 'boolean', help: 'Analyse nothing unless "consent grant" is on record' },
} as const;

export const RANGE_EXIT_CODES = {
  0: 'Done, also when there are no changes',
  1: 'An I/O or git failure',
  2: 'Bad usage, an unknown ref or no merge base',
  4: '--require-consent, and no consent on record',
};

export function openRange(
  surroundings: Surroundings,
  folder: string | undefined,
  options: Options<typeof RANGE_OPTIONS>,
): { repository: Repository; request: RefRange } {
  const repository = openRepository(surroundings, folder);
  if (options['require-consent']) requireConsent(repository);
  const { base, head, 'include-working-tree': includeWorkingTree } = options;
  return { repository, request: { base, head, includeWorkingTree } };
}

export function openRepository(surroundings: Surroundings, folder = '.'): Repository {
  return requireRepository({ ...surroundings, cwd: path.resolve(surroundings.cwd, folder) });
}
