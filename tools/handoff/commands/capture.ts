import { startProgress } from '../../lib/cli/progress.ts';
import { table } from '../../lib/cli/table.ts';
import { defineVerb } from '../../lib/cli/verb.ts';
import { findHome } from '../../lib/handoff-root.ts';
import { optimiseLightly } from '../../lib/process/optimiser.ts';
import { count } from '../../lib/text/wording.ts';
import { captureSessions } from '../sessions/capture.ts';
import { findSessions } from '../sessions/discover.ts';
import { thisRepository } from '../sessions/scope.ts';

export const verb = defineVerb({
  usage: '[--all]',
  description: `Builds every session of this repository that is new or changed, so that it outlives the harness's clean-up.
It also upgrades the handoffs that an earlier release stored, even where their session is gone.`,
  options: { all: { type: 'boolean', help: 'Those of every folder' } },
  examples: ['handoff capture', 'handoff capture --all'],
  exitCodes: { 0: 'Done', 1: 'A session could not be captured; the others were', 2: 'Bad arguments or config' },
  async run({ options: { all }, surroundings, io, ownProcess }) {
    if (ownProcess) optimiseLightly();
    const home = findHome(surroundings);
    const scope = all ? undefined : thisRepository(home);
    const found = await findSessions(home, { warn: io.warn, ...scope });
    const sessions = found.filter(({ isOurs }) => !isOurs);
    const progress = startProgress(io);
    const onProgress = (done: number, total: number): void => progress.update(`Captured ${done} of ${total}`);
    const report = await captureSessions(home, sessions, onProgress, scope?.contains);
    progress.clear();

    const { built, unchanged, removed, failed } = report;
    for (const { id, warnings } of built) for (const warning of warnings) io.warn(`${id}: ${warning}`);
    for (const { id, message } of failed) io.warn(`${id} was not captured. ${message}`);
    const tally = [
      `Captured ${count(built.length, 'session')}`,
      `${unchanged} up-to-date`,
      ...(removed > 0 ? [`${removed} left removed`] : []),
      ...(failed.length > 0 ? [`${failed.length} failed`] : []),
    ];
    const rows = table(built.map(({ status, id, harness, title }) => [status, id, harness, title]));
    return { text: `${rows}\n${tally.join(', ')}.`.trimStart(), json: report, exitCode: failed.length > 0 ? 1 : 0 };
  },
});
