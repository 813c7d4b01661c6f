import { HARNESSES } from '../../harnesses/index.ts';
import { isInstalled } from '../../harnesses/launch/run.ts';
import { choose, isOnTerminal } from '../../lib/cli/ask.ts';
import { callVerb } from '../../lib/cli/call.ts';
import type { Context, Outcome } from '../../lib/cli/verb.ts';
import { findHome } from '../../lib/handoff-root.ts';
import { age } from '../../lib/text/wording.ts';
import { ENDING_LABELS } from '../ending-labels.ts';
import { latestSessions } from '../sessions/select.ts';
import { verb as continueVerb } from './continue.ts';
import { isPersonWatching } from './watched.ts';

const MAX_CHOICES = 9;

/** `handoff` alone: a session, then a target. Gives nothing with nobody to ask, or with nothing to choose from. */
export async function pickAndContinue(context: Context): Promise<Outcome | undefined> {
  const { surroundings, io } = context;
  if (!isOnTerminal(io)) return undefined;
  const home = findHome(surroundings);
  if (!(await isPersonWatching(home, io))) return undefined;
  const sessions = await latestSessions(home, { warn: io.warn }, MAX_CHOICES);
  if (sessions.length === 0) {
    io.inform('No session has run in this repository yet.\n\n');
    return undefined;
  }
  const session = choose(io, 'Continue which session?', sessions, ({ harness, activeAt, ending, title }) => {
    return [harness.name, age(new Date(activeAt).toISOString()), ENDING_LABELS[ending], title];
  });
  const installed = HARNESSES.filter((harness) => isInstalled(harness, home));
  const target = choose(io, 'Where?', [...installed, null], (harness) => [harness?.title ?? 'Only print the prompt']);
  return callVerb(continueVerb, { positionals: [session.id], options: { to: target?.name } }, context);
}
