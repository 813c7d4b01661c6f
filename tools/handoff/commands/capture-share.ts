import { readAll } from '../../lib/cli/io.ts';
import { defineVerb } from '../../lib/cli/verb.ts';
import { findHome } from '../../lib/handoff-root.ts';
import { optimiseLightly } from '../../lib/process/optimiser.ts';
import { buildSession } from '../sessions/build-session.ts';
import { attemptBuild } from '../sessions/sharing/attempt.ts';
import { parseOrders, sessionFinder } from '../sessions/sharing/order.ts';

export const verb = defineVerb({
  usage: '',
  description: 'Builds the share of a large capture that stdin lists, and prints a line of JSON after each session.',
  options: {},
  examples: ['handoff capture --all'],
  exitCodes: { 0: 'Done, also where a session failed', 2: 'Bad input or config' },
  async run({ surroundings, io, ownProcess }) {
    if (ownProcess) optimiseLightly();
    const home = findHome(surroundings);
    const sessionOf = sessionFinder(surroundings);
    for (const order of parseOrders(readAll(io.stdin).toString())) {
      const attempt = await attemptBuild(async () => buildSession(home, await sessionOf(order)));
      const isHeard = io.stdout.write(`${JSON.stringify(attempt)}\n`);
      if (!isHeard) break;
    }
    return {};
  },
});
