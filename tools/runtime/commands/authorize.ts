import { readDuration } from '../../lib/cli/duration.ts';
import { defineVerb } from '../../lib/cli/verb.ts';
import { findHome } from '../../lib/handoff-root.ts';
import { commandLine } from '../../lib/text/wording.ts';
import { authorize } from '../judging/authorize.ts';
import { openGate } from '../judging/gate.ts';
import { asTyped, FAILURE_EXIT_CODES, POLICY, readRequest, TARGET } from './shared-options.ts';

export const verb = defineVerb({
  usage: '--risk R (--target PATH | -- COMMAND...) [--for 10m]',
  description: [
    'Allows exactly that path, or that command in this folder, once within a day or for a time.',
    'It is for people: the hook refuses it to an agent. It never lifts a denied root or a denied grant.',
  ].join('\n'),
  takesRest: true,
  options: {
    risk: { type: 'string', value: 'R', required: true, help: 'The class that you approve, R0 to R4' },
    target: TARGET,
    for: { type: 'string', value: 'TIME', help: 'Any number of times for this long: 30s, 10m, 2h or 1d' },
    policy: POLICY,
  },
  examples: [
    'handoff runtime authorize --risk R2 -- git push origin main',
    'handoff runtime authorize --risk R0 --target ~/notes/plan.md --for 10m',
  ],
  exitCodes: { 0: 'Authorized', 3: 'It is denied, and stays so', ...FAILURE_EXIT_CODES },
  run({ options, rest, surroundings }) {
    const request = { ...readRequest(options, asTyped(rest)), risk: options.risk };
    const forMs = options.for === undefined ? undefined : readDuration('--for', options.for);
    const authorization = authorize(openGate(findHome(surroundings), options.policy), request, forMs);
    const { risk, subject, once, expires_at } = authorization;
    const what = 'target' in subject ? subject.target : `\`${commandLine(subject.command)}\` in ${subject.cwd}`;
    return { text: `Authorized ${once ? 'once, ' : ''}until ${expires_at}: ${risk}, ${what}`, json: authorization };
  },
});
