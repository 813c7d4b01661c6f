import { ask } from '../../lib/cli/ask.ts';
import type { Io } from '../../lib/cli/io.ts';
import { startProgress } from '../../lib/cli/progress.ts';
import { unlessFaulty } from '../../lib/errors/best-effort.ts';
import { oneLine } from '../../lib/text/printable.ts';
import type { Audience } from '../relay/runner.ts';
import { duration } from '../relay/wording.ts';

const TICK_MS = 1_000;

/** A line for each event, and on a terminal a running clock in between. */
export function audienceAt(io: Io): Audience {
  return {
    say: io.inform,
    warn: io.warn,
    async during(activity, work) {
      const [progress, since] = [startProgress(io), Date.now()];
      const timer = setInterval(() => progress.update(`${activity}: ${duration(Date.now() - since)}`), TICK_MS);
      try {
        return await work;
      } finally {
        clearInterval(timer);
        progress.clear();
      }
    },
    agrees(question) {
      // An interface that has just closed may leave the terminal's replies in the input, so only a no is looked for.
      const answer = unlessFaulty(() => ask(io, `${question} Enter goes on, n stops.`, 'y'));
      return answer !== undefined && !/^[nq]/i.test(oneLine(answer));
    },
  };
}
