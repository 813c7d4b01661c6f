import { defineVerb } from '../../lib/cli/verb.ts';
import { findHome } from '../../lib/handoff-root.ts';
import { printableJson } from '../../lib/text/printable.ts';
import { judge, VERDICT_EXIT_CODES } from '../judging/decide.ts';
import { openGate } from '../judging/gate.ts';
import { policyWarnings } from '../policy/policy.ts';
import { asTyped, FAILURE_EXIT_CODES, POLICY, RISK, readRequest, TARGET } from './shared-options.ts';

export const verb = defineVerb({
  usage: '--risk R --target PATH | [--risk R] -- COMMAND...',
  description: 'Prints {verdict, reason, risk, level, classification}. Nothing is run, recorded or spent.',
  takesRest: true,
  options: {
    risk: RISK,
    target: TARGET,
    policy: POLICY,
    literal: { type: 'boolean', help: "Take a COMMAND of one word for a program's name, even if it has spaces" },
  },
  examples: ['handoff runtime evaluate --risk R1 --target src/app.ts', 'handoff runtime evaluate -- git push'],
  exitCodes: { 0: 'ALLOWED', 3: 'DENIED', 4: 'NEEDS_AUTH', ...FAILURE_EXIT_CODES },
  run({ options, rest, surroundings, io }) {
    const request = readRequest(options, options.literal ? rest : asTyped(rest));
    const gate = openGate(findHome(surroundings), options.policy);
    for (const warning of policyWarnings(gate.policies)) io.warn(warning);
    const { decision } = judge(gate, request);
    return { json: decision, text: printableJson(decision, 2), exitCode: VERDICT_EXIT_CODES[decision.verdict] };
  },
});
