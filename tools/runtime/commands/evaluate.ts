import { defineVerb } from '../../lib/cli/verb.ts';
import { printableJson } from '../../lib/text/printable.ts';
import { VERDICT_EXIT_CODES } from '../decide.ts';
import { evaluatePermission } from '../evaluate-permission.ts';
import { asTyped, FAILURE_EXIT_CODES, POLICY, RISK, readRequest, TARGET } from './shared-options.ts';

export const verb = defineVerb({
  usage: '--risk R --target PATH | [--risk R] -- COMMAND...',
  description: 'Prints {verdict, reason, risk, level, classification}. Nothing is run, recorded or spent.',
  takesRest: true,
  options: { risk: RISK, target: TARGET, policy: POLICY },
  examples: ['handoff runtime evaluate --risk R1 --target src/app.ts', 'handoff runtime evaluate -- git push'],
  exitCodes: { 0: 'ALLOWED', 3: 'DENIED', 4: 'NEEDS_AUTH', ...FAILURE_EXIT_CODES },
  run({ options, rest, surroundings }) {
    const decision = evaluatePermission(readRequest(options, asTyped(rest)), {
      surroundings,
      policyFile: options.policy,
    });
    return { json: decision, text: printableJson(decision, 2), exitCode: VERDICT_EXIT_CODES[decision.verdict] };
  },
});
