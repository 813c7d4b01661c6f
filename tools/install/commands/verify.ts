import { defineVerb } from '../../lib/cli/verb.ts';
import { verifyInstall } from '../health/verify.ts';
import { describeVerification } from './findings.ts';
import { readWhere, USAGE_EXIT_CODE, WHERE_OPTIONS, WHERE_USAGE } from './options.ts';

export const verb = defineVerb({
  usage: WHERE_USAGE,
  description: 'Compares each installed file with the install record, then runs each executable, hook and MCP server.',
  options: WHERE_OPTIONS,
  examples: ['npx handoff-kit verify', 'npx handoff-kit verify --project --json'],
  exitCodes: { 0: 'PASS', 1: 'Something differs or does not run, or nothing is installed', ...USAGE_EXIT_CODE },
  async run({ options, surroundings }) {
    const { scope, harnesses } = await readWhere(surroundings, options);
    const verification = await verifyInstall(scope, harnesses);
    return { text: describeVerification(verification), json: verification, exitCode: verification.ok ? 0 : 1 };
  },
});
