import { isOnTerminal } from '../../lib/cli/ask.ts';
import type { Surroundings } from '../../lib/places/user-folders.ts';
import { harnessesAround } from '../sessions/select.ts';

/** An agent's shell may have a terminal of its own, but nobody would answer a question or see a session there. */
export async function isPersonWatching(surroundings: Surroundings): Promise<boolean> {
  return isOnTerminal() && (await harnessesAround(surroundings)).length === 0;
}
