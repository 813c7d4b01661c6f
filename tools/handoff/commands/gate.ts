import { defineVerb } from '../../lib/cli/verb.ts';
import { findHome } from '../../lib/handoff-root.ts';
import { gateHandoff } from '../gate.ts';
import { locateHandoff } from '../store/locate.ts';
import { EXIT_CODES_WITH_ID } from './exit-codes.ts';

export const verb = defineVerb({
  usage: 'ID',
  description: `Checks "done" against the record. It passes only if the seal holds, no todo is open, no check's latest
run failed, and a check passed after the last edit to code.`,
  positionals: ['ID'],
  options: {},
  examples: ['handoff gate 9f37 && git push'],
  exitCodes: { ...EXIT_CODES_WITH_ID, 0: 'PASS', 1: 'FAIL, with the reasons and their turns' },
  run({ positionals: [id = ''] }) {
    const home = findHome();
    const result = gateHandoff(home, locateHandoff(home, id));
    const lines = [
      `${result.ok ? 'PASS' : 'FAIL'} ${result.id}`,
      ...result.reasons.map(({ message }) => `- ${message}`),
    ];
    return { text: lines.join('\n'), json: result, exitCode: result.ok ? 0 : 1 };
  },
});
