import { defineVerb } from '../../lib/cli/verb.ts';
import { KitError } from '../../lib/errors/errors.ts';
import { asRows } from '../../lib/text/printable.ts';
import { findReviewHome } from '../store/checkouts.ts';
import { foldersInScope, locateReview, reviewFoldersIn } from '../store/locate.ts';
import { verifyReview } from '../verify.ts';
import { NEEDLESS_AS_OPTION, READING_EXIT_CODES, warnOfNeedlessActor } from './common.ts';

export const verb = defineVerb({
  usage: '[ID | --all]',
  description:
    "Checks a review's ledger and snapshots against their seals. A seal shows damage and edits; it is not a signature.",
  positionals: ['[ID]'],
  options: { all: { type: 'boolean', help: 'Every review under the root' }, ...NEEDLESS_AS_OPTION },
  examples: ['handoff review verify', 'handoff review verify --all'],
  exitCodes: { ...READING_EXIT_CODES, 0: 'Intact', 5: 'A ledger or a snapshot is corrupt' },
  run({ positionals: [id], options, surroundings, io }) {
    warnOfNeedlessActor(io, options);
    if (options.all && id !== undefined) throw new KitError('usage', 'Give an ID or --all, not both.');
    const home = findReviewHome(surroundings);
    const folders = options.all ? reviewFoldersIn(foldersInScope(home, true)) : [locateReview(home, id)];
    const results = folders.map((folder) => verifyReview(home, folder));
    for (const warning of results.flatMap((result) => (result.ok ? result.warnings : []))) io.warn(warning);
    const lines = results.map((result) => (result.ok ? `PASS ${result.id}` : `FAIL ${result.id}: ${result.message}`));
    return {
      text: asRows(lines),
      json: options.all ? results : results[0],
      exitCode: results.every(({ ok }) => ok) ? 0 : 5,
    };
  },
});
