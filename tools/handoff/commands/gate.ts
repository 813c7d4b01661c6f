import { defineVerb } from '../../lib/cli/verb.ts';
import { findHome } from '../../lib/handoff-root.ts';
import { asRows } from '../../lib/text/printable.ts';
import { gateHandoff } from '../gate.ts';
import { withLatestTurns } from '../sessions/latest-turns.ts';
import { locateHandoff } from '../store/locate.ts';
import { lossNotice } from '../store/loss.ts';
import { EXIT_CODES_WITH_ID } from './exit-codes.ts';
import { requiredKinds } from './required-kinds.ts';

export const verb = defineVerb({
  usage: 'ID [--require KINDS]',
  description: `Checks "done" against the record. It passes only if the seal holds, no turn is lost, no todo is open,
no check is failing, and a check passed after the last edit to code. What the session has done since it was
captured counts too.`,
  positionals: ['ID'],
  options: {
    require: {
      type: 'string',
      value: 'KINDS',
      multiple: true,
      help: 'Each of these needs a pass of its own after the last edit: test, lint, types, build',
    },
  },
  examples: ['handoff gate 9f37 && git push', 'handoff gate 9f37 --require test,lint'],
  exitCodes: { ...EXIT_CODES_WITH_ID, 0: 'PASS', 1: 'FAIL, with the reasons and their turns' },
  async run({ options, positionals: [id = ''], surroundings, io }) {
    const required = requiredKinds(options.require);
    const home = findHome(surroundings);
    const result = await withLatestTurns(home, locateHandoff(home, id), io.warn, (latest) =>
      gateHandoff(home, latest, required),
    );
    const { loss } = result;
    const lines = [
      `${result.ok ? 'PASS' : 'FAIL'} ${result.id}`,
      ...result.reasons.map(({ message }) => `- ${message}`),
      loss && !loss.isInConversation && lossNotice(loss),
    ];
    return { text: asRows(lines), json: result, exitCode: result.ok ? 0 : 1 };
  },
});
