import { summariseChecks } from '../../capabilities/describe.ts';
import { defineVerb } from '../../lib/cli/verb.ts';
import { asRows } from '../../lib/text/printable.ts';
import { diagnose } from '../health/doctor.ts';
import { describeVerification, faultLine } from './findings.ts';
import { readWhere, USAGE_EXIT_CODE, WHERE_OPTIONS, WHERE_USAGE } from './options.ts';

export const verb = defineVerb({
  usage: WHERE_USAGE,
  description:
    'Checks the installs, the hooks, all that is stored and what this machine can do, with the cure for each fault.',
  options: WHERE_OPTIONS,
  examples: ['handoff doctor', 'npx handoff-kit doctor --project'],
  exitCodes: { 0: 'No fault', 1: 'A fault, or nothing is installed', ...USAGE_EXIT_CODE },
  async run({ options, surroundings }) {
    const { scope, harnesses } = await readWhere(surroundings, options);
    const diagnosis = await diagnose(scope, harnesses);
    const sections = {
      'Installs and hooks': describeVerification({ ...diagnosis, faults: [] }),
      Faults: asRows(diagnosis.faults.map(faultLine)),
      Capabilities: summariseChecks(diagnosis.capabilities),
      Notes: asRows(diagnosis.notes),
    };
    const shown = Object.entries(sections).filter(([, body]) => body !== '');
    const text = shown.map(([heading, body]) => `${heading}\n${body.replace(/^/gm, '  ')}`).join('\n\n');
    return { text, json: diagnosis, exitCode: diagnosis.ok ? 0 : 1 };
  },
});
