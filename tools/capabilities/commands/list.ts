import { defineVerb } from '../../lib/cli/verb.ts';
import { findHome } from '../../lib/handoff-root.ts';
import { age } from '../../lib/text/wording.ts';
import { describeChecks } from '../describe.ts';
import { type CapabilityCheck, lastChecks } from '../last-checks.ts';
import { loadRegistry } from '../registry.ts';

export const verb = defineVerb({
  usage: '[--registry FILE]',
  description: 'Lists the capabilities with the verdict of their last check. It probes nothing.',
  options: { registry: { type: 'string', value: 'FILE', help: 'Your own registry' } },
  examples: ['handoff capabilities list'],
  exitCodes: { 0: 'Listed', 2: 'The registry is missing or invalid' },
  run({ options, surroundings, io }) {
    const home = findHome(surroundings);
    const registry = loadRegistry(home, { file: options.registry, namedIn: { surroundings, io } });
    const capabilities = lastChecks(home, registry);
    return { text: describeChecks(capabilities, describeLast), json: { registry: registry.file, capabilities } };
  },
});

function describeLast({ purpose, evidence, checked_at }: CapabilityCheck): string {
  return `${purpose} ${checked_at ? `Checked ${age(checked_at)}: ` : ''}${evidence}`;
}
