import { defineVerb } from '../../lib/cli/verb.ts';
import { oneLine } from '../../lib/text/printable.ts';
import { runLoop } from '../auto/loop.ts';
import { DEFAULT_TIMEOUT_SECONDS, routeTo } from '../auto/route.ts';
import { MAX_TIMEOUT_SECONDS } from '../model/review.ts';
import { actingOn } from './acting.ts';
import { ACTING_EXIT_CODES, NEEDLESS_AS_OPTION, showReview, warnOfNeedlessActor } from './common.ts';

export const verb = defineVerb({
  usage: '[ID] [--implementer HARNESS | --implementer-command CMD]',
  description: [
    "Alternates the review's automatic reviewer and the implementer. It stops, saying why: on a pass, at maxRounds, with",
    'no new changes, when a finding comes back a third time or is disputed, when a peer is unavailable, or on close.',
    'With no implementer it runs, or retries, one round. After a crash it picks up where it was.',
  ].join('\n'),
  positionals: ['[ID]'],
  options: {
    implementer: {
      type: 'string',
      value: 'HARNESS',
      help: "Fixes the findings, in the developer's own session where it can",
    },
    'implementer-command': {
      type: 'string',
      value: 'CMD',
      help: 'Or this command, run in the worktree with the feedback on stdin',
    },
    model: { type: 'string', value: 'M', help: "The implementer's model" },
    effort: { type: 'string', value: 'E', help: "The implementer's reasoning effort" },
    timeout: {
      type: 'integer',
      value: 'SECONDS',
      min: 1,
      max: MAX_TIMEOUT_SECONDS,
      help: `The implementer's time limit (${DEFAULT_TIMEOUT_SECONDS})`,
    },
    ...NEEDLESS_AS_OPTION,
  },
  examples: ['handoff review run', 'handoff review run --implementer HARNESS'],
  exitCodes: {
    ...ACTING_EXIT_CODES,
    0: 'The review passed',
    4: 'No such review, or another process is running it',
    6: 'Stopped without a pass',
  },
  async run({ positionals: [id], options, surroundings, io }) {
    warnOfNeedlessActor(io, options);
    const { home, folder } = await actingOn(surroundings, id, undefined);
    const { model, effort } = options;
    const implementer = await routeTo('implementer', {
      harness: options.implementer,
      command: options['implementer-command'],
      model,
      effort,
      timeoutSeconds: options.timeout,
    });
    const { review, stop } = await runLoop(home, folder, { implementer, onProgress: io.inform });
    const ok = stop.reason === 'passed';
    const { text, json } = showReview(review, { ok, ...stop });
    return {
      json,
      text: `${text}\n${ok ? '' : `Stopped (${stop.reason}). `}${oneLine(stop.message)}`,
      exitCode: ok ? 0 : 6,
    };
  },
});
