import { defineVerb } from '../../lib/cli/verb.ts';
import { identifyActor } from '../actor.ts';
import { DEFAULT_TIMEOUT_SECONDS } from '../auto/route.ts';
import { startReview } from '../developer/start.ts';
import { MAX_TIMEOUT_SECONDS } from '../model/review.ts';
import { findReviewHome } from '../store/checkouts.ts';
import { AS_OPTION } from './common.ts';
import { finishOpening, NO_RUN_OPTION, OPENING_EXIT_CODES } from './open-round.ts';

export const verb = defineVerb({
  usage: '[FOCUS] [OPTIONS]',
  description: [
    'Snapshots the working tree and opens round 1, which covers everything since the base. If a review is active in',
    'this worktree, it is used instead. With an automatic reviewer, the round is judged at once. Put "--" before a',
    'FOCUS that starts with a dash.',
  ].join('\n'),
  positionals: ['[FOCUS...]'],
  options: {
    goal: { type: 'string', value: 'TEXT', help: "What the change is for; else the goal of the implementer's session" },
    criterion: {
      type: 'string',
      value: 'TEXT',
      multiple: true,
      help: 'What a pass must show evidence for; repeatable',
    },
    check: {
      type: 'string',
      value: 'COMMAND',
      multiple: true,
      help: 'Run in every round; a failure blocks a pass; repeatable',
    },
    files: {
      type: 'string',
      value: 'GLOB',
      multiple: true,
      help: 'What this work touches, to find collisions; repeatable',
    },
    parent: { type: 'string', value: 'ID', help: 'The review or task that this is a part of' },
    base: {
      type: 'string',
      value: 'REF',
      help: 'Where the change begins; else the merge base with the default branch',
    },
    from: { type: 'string', value: 'HANDOFF', help: "The implementer's handoff; else that of the calling session" },
    reviewer: {
      type: 'string',
      value: 'HARNESS',
      help: 'Have this harness review each round, headless and read-only; or "none"',
    },
    'reviewer-command': {
      type: 'string',
      value: 'CMD',
      help: 'Or this command: the prompt on stdin, a JSON verdict on stdout',
    },
    model: { type: 'string', value: 'M', help: "The reviewer's model" },
    effort: { type: 'string', value: 'E', help: "The reviewer's reasoning effort" },
    timeout: {
      type: 'integer',
      value: 'SECONDS',
      min: 1,
      max: MAX_TIMEOUT_SECONDS,
      help: `The reviewer's time limit (${DEFAULT_TIMEOUT_SECONDS})`,
    },
    new: { type: 'boolean', help: 'Start a review even though one is active' },
    ...NO_RUN_OPTION,
    ...AS_OPTION,
  },
  examples: [
    'handoff review start "the retry logic" --criterion "A 429 is retried three times" --check "npm test"',
    'handoff review start --reviewer HARNESS --effort high',
  ],
  exitCodes: OPENING_EXIT_CODES,
  async run({ positionals, options, surroundings, io }) {
    const home = findReviewHome(surroundings);
    const { goal, files, parent, base, from, model, effort } = options;
    const started = await startReview(home, {
      actor: await identifyActor(home, options.as),
      focus: positionals.join(' '),
      goal,
      criteria: options.criterion,
      checks: options.check,
      files,
      parent,
      base,
      from,
      reviewer: {
        harness: options.reviewer,
        command: options['reviewer-command'],
        model,
        effort,
        timeoutSeconds: options.timeout,
      },
      isNew: options.new,
      skipsSummary: options['no-summary'],
    });
    if (started.reused) io.inform(`Using the active review ${started.review.id}.`);
    return finishOpening(io, home, started, options['no-run'], { reused: started.reused });
  },
});
