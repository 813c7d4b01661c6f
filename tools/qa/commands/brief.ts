import { defineVerb } from '../../lib/cli/verb.ts';
import { withCommas } from '../../lib/text/wording.ts';
import { renderBrief } from '../brief/render.ts';
import { gatherEvidence } from '../evidence/gather.ts';
import { BRIEF_BYTES } from '../limits.ts';
import { openRange, RANGE_EXIT_CODES, RANGE_OPTIONS, RANGE_USAGE } from './range-options.ts';

/** Room for the opening, and for saying what is not shown. */
export const MIN_BYTES = 500;

export const verb = defineVerb({
  usage: `${RANGE_USAGE} [--max-bytes N]`,
  description:
    'Prints what a reviewer needs to judge a change: the diff with line numbers, the callers of each changed\n' +
    'declaration, the assertions that test it, removed guards, and what is unknown. No code is run, and no model called.',
  positionals: ['[DIR]'],
  options: {
    ...RANGE_OPTIONS,
    'max-bytes': {
      type: 'integer',
      value: 'N',
      min: MIN_BYTES,
      help: `The size limit (default ${withCommas(BRIEF_BYTES)})`,
    },
  },
  examples: ['handoff qa brief --include-working-tree', 'handoff qa brief --base HEAD~1 --max-bytes 8000'],
  exitCodes: RANGE_EXIT_CODES,
  run({ options, positionals: [folder], surroundings }) {
    const { repository, request } = openRange(surroundings, folder, options);
    const evidence = gatherEvidence(repository, request);
    const text = renderBrief(evidence, { maxBytes: options['max-bytes'] });
    return { text, json: { range: evidence.range, changedFiles: evidence.files.length, text }, evidence };
  },
});
