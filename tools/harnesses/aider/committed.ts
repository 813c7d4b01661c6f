import { findRepository } from '../../git/repository.ts';
import { gitLine } from '../../git/run-git.ts';
import type { Surroundings } from '../../lib/places/user-folders.ts';
import { START_WORDS } from './history.ts';

/** How many sessions, from the first on, of the history in this folder git has. Later ones were added on this machine. */
export function countCommitted(name: string, surroundings: Surroundings): number {
  const repository = findRepository(surroundings);
  if (!repository) return 0;
  const inFolder = (...args: string[]): string =>
    gitLine(repository, ['-C', surroundings.cwd, ...args, '--', `:(icase)${name}`], { mayFindNothing: true });
  if (inFolder('ls-files') === '') return 0;
  const starts = inFolder('grep', '--cached', '--text', '--only-matching', '--fixed-strings', '-e', START_WORDS);
  // Git holds the file in another form, such as encrypted. Then no session can be shown to be new, so all count as
  // committed.
  return starts === '' ? Number.POSITIVE_INFINITY : starts.split('\n').length;
}
