import { requireHarness } from '../../harnesses/index.ts';
import { defineVerb } from '../../lib/cli/verb.ts';
import { KitError, messageOf } from '../../lib/errors/errors.ts';
import { printableJson } from '../../lib/text/printable.ts';
import { readHookInput } from '../../runtime/hook/input.ts';
import { answerSessionHook } from '../hooks/answer.ts';

const MOMENTS = ['stop', 'capture', 'start', 'prompt'] as const;

export const verb = defineVerb({
  usage: `${MOMENTS.join('|')} --harness HARNESS`,
  description: `What "install --hooks" has a harness run, with its event on stdin. With autoCapture it captures the session, and
"start" and "prompt" give the user's words back after a compaction. With autoContinue, "stop" carries a review on.`,
  positionals: ['MOMENT'],
  options: { harness: { type: 'string', value: 'HARNESS', required: true, help: 'The harness that is calling' } },
  examples: ['handoff-kit hook stop --harness HARNESS < event.json'],
  exitCodes: { 0: 'Always, so that the harness goes on; a failure is told on stderr', 2: 'Bad arguments' },
  async run({ options, positionals: [given], surroundings, io }) {
    const moment = MOMENTS.find((known) => known === given);
    if (!moment) throw new KitError('usage', `MOMENT must be one of ${MOMENTS.join(', ')}, but got "${given}".`);
    const harness = requireHarness(options.harness);
    const setup = (await harness.setup?.())?.hooks;
    if (!setup) throw new KitError('usage', `${harness.title} has no command hooks.`);
    try {
      const call = { moment, harness, setup, payload: await readHookInput(io.stdin), warn: io.inform };
      const answer = await answerSessionHook(call, surroundings);
      return answer ? { json: answer, text: printableJson(answer) } : {};
    } catch (error) {
      io.inform(`handoff-kit: ${messageOf(error)}`);
      return {};
    }
  },
});
