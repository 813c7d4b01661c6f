import { requireHarness } from '../../harnesses/index.ts';
import { defineVerb } from '../../lib/cli/verb.ts';
import { KitError, messageOf } from '../../lib/errors/errors.ts';
import type { JsonObject } from '../../lib/json/json.ts';
import { printableJson } from '../../lib/text/printable.ts';
import { answerHook } from '../hook/answer.ts';
import { readHookInput } from '../hook/input.ts';
import { POLICY } from './shared-options.ts';

export const verb = defineVerb({
  usage: '--harness HARNESS [--policy FILE]',
  description: [
    "A harness's pre-tool hook: reads one tool call on stdin, and answers in that harness's own form.",
    'It prints nothing where the policy has no objection. Any failure of its own is answered with a denial.',
  ].join('\n'),
  options: {
    harness: { type: 'string', value: 'HARNESS', required: true, help: 'The harness that is calling' },
    policy: POLICY,
  },
  examples: ['handoff-runtime hook --harness HARNESS < tool-call.json'],
  exitCodes: { 0: 'Answered, whatever the answer', 2: 'Bad arguments, or a harness without command hooks' },
  async run({ options, surroundings, io }) {
    const harness = requireHarness(options.harness);
    const hooks = await harness.hooks?.();
    if (!hooks) throw new KitError('usage', `${harness.title} has no command hooks.`);
    let answer: JsonObject | undefined;
    try {
      const call = { harness: harness.name, hooks, payload: await readHookInput(io.stdin), policyFile: options.policy };
      answer = await answerHook(call, surroundings);
    } catch (error) {
      // A hook that merely fails lets the tool run.
      answer = hooks.objection('deny', `Handoff Kit could not judge this call, so it is denied. ${messageOf(error)}`);
    }
    return answer ? { json: answer, text: printableJson(answer) } : {};
  },
});
