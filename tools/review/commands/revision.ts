import { defineVerb } from '../../lib/cli/verb.ts';
import { sendRevision } from '../developer/steps.ts';
import { actingOn } from './acting.ts';
import { AS_OPTION } from './common.ts';
import { finishOpening, NO_RUN_OPTION, OPENING_EXIT_CODES } from './open-round.ts';

export const verb = defineVerb({
  usage: '[ID] [--resolve FINDING[=NOTE]]... [--force] [--other-branch]',
  description: [
    'Opens the next round, with only the changes since the last snapshot. Every open finding needs an answer.',
    'With an automatic reviewer, the round is judged at once.',
  ].join('\n'),
  positionals: ['[ID]'],
  options: {
    resolve: { type: 'string', value: 'FINDING[=NOTE]', multiple: true, help: 'Answer a finding; repeatable' },
    force: { type: 'boolean', help: 'Open a round past maxRounds' },
    'other-branch': {
      type: 'boolean',
      help: "Send the files of another branch than the review's, and move the review there",
    },
    ...NO_RUN_OPTION,
    ...AS_OPTION,
  },
  examples: ['handoff review revision --resolve "F-1a2b3c4d=An empty list now returns 0"'],
  exitCodes: OPENING_EXIT_CODES,
  async run({ positionals: [id], options, surroundings, io }) {
    const acting = await actingOn(surroundings, id, options.as);
    const resolutions = options.resolve.map((written) => {
      const [finding = '', ...note] = written.split('=');
      return { finding, note: note.join('=') };
    });
    return finishOpening(
      io,
      acting.home,
      await sendRevision(acting, {
        resolutions,
        force: options.force,
        allowsOtherBranch: options['other-branch'],
        skipsSummary: options['no-summary'],
      }),
      options['no-run'],
      {},
    );
  },
});
