import { defineVerb } from '../../lib/cli/verb.ts';
import { findHome } from '../../lib/handoff-root.ts';
import { checkCapabilities } from '../check.ts';
import { describeChecks } from '../describe.ts';

export const verb = defineVerb({
  usage: '[ID] [--registry FILE]',
  description: 'Probes each capability, and gives its verdict, the evidence, and what to do about a fault.',
  positionals: ['[ID]'],
  options: { registry: { type: 'string', value: 'FILE', help: 'Your own registry. The commands in it are run' } },
  examples: ['handoff capabilities check', 'handoff capabilities check git --json'],
  exitCodes: {
    0: 'Every required capability is healthy',
    1: 'A required one is unhealthy or unknown',
    2: 'The registry is missing or invalid',
    4: 'There is no such id',
  },
  async run({ options, positionals: [id], surroundings, io }) {
    const chosenRegistry = { file: options.registry, namedIn: { surroundings, io } };
    const report = await checkCapabilities(findHome(surroundings), { id, chosenRegistry });
    const text = describeChecks(report.capabilities, ({ evidence }) => evidence);
    return { text, json: report, exitCode: report.ok ? 0 : 1 };
  },
});
