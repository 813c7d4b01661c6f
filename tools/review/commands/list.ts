import { table } from '../../lib/cli/table.ts';
import { defineVerb } from '../../lib/cli/verb.ts';
import { age } from '../../lib/text/wording.ts';
import { findReviewHome } from '../store/checkouts.ts';
import { foldersInScope, listAll, passOverDamaged } from '../store/locate.ts';
import { NEEDLESS_AS_OPTION, warnOfNeedlessActor } from './common.ts';

export const verb = defineVerb({
  usage: '[--all]',
  description: "Lists this repository's reviews, newest first. Outside a repository it lists all.",
  options: { all: { type: 'boolean', help: 'Those of every repository' }, ...NEEDLESS_AS_OPTION },
  examples: ['handoff review list', 'handoff review list --all --json'],
  exitCodes: { 0: 'Done, also with nothing to list', 1: 'The store cannot be read', 2: 'Bad arguments or config' },
  run({ options, json, surroundings, io }) {
    warnOfNeedlessActor(io, options);
    const { reviews, unreadable } = listAll(foldersInScope(findReviewHome(surroundings), options.all));
    for (const { fault } of unreadable) io.warn(fault.message);
    // The rows come from the heads. Only the few active reviews are read in full, to warn of damage.
    passOverDamaged({ reviews: reviews.filter(({ summary }) => summary.link !== 'closed'), unreadable: [] }, io.warn);
    const summaries = reviews.map(({ summary }) => summary);
    if (json) return { json: summaries };
    if (summaries.length === 0) {
      io.inform('No reviews here. "handoff review start" begins one.');
      return {};
    }
    const rows = summaries.map(({ id, status, link, round, updatedAt, developer, title }) => [
      id,
      status,
      link,
      String(round),
      age(updatedAt),
      developer,
      title,
    ]);
    return { text: table([['ID', 'STATUS', 'LINK', 'ROUND', 'UPDATED', 'DEVELOPER', 'TITLE'], ...rows]) };
  },
});
