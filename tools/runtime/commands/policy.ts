import { defineVerb } from '../../lib/cli/verb.ts';
import { findHome } from '../../lib/handoff-root.ts';
import { printableJson } from '../../lib/text/printable.ts';
import { authorizationsFile, readAuthorizations } from '../judging/authorizations.ts';
import { Places } from '../policy/places.ts';
import { loadPolicies, policyWarnings } from '../policy/policy.ts';
import { FAILURE_EXIT_CODES, POLICY } from './shared-options.ts';

export const verb = defineVerb({
  usage: '[--policy FILE]',
  description: 'Prints, as JSON, the policy in force here, where it came from, and the authorizations that stand.',
  options: { policy: POLICY },
  examples: ['handoff runtime policy'],
  exitCodes: { 0: 'Printed', ...FAILURE_EXIT_CODES },
  run({ options, surroundings, io }) {
    const home = findHome(surroundings);
    const policies = loadPolicies(home, options.policy);
    const warnings = policyWarnings(policies);
    for (const warning of warnings) io.warn(warning);
    const [main, tightening] = policies;
    const { project, hasProject } = new Places(main.policy, home);
    const json = {
      source: main.file,
      origin: main.origin,
      warnings,
      project: hasProject ? project : null,
      state_folder: home.stateFolder,
      authorizations_file: authorizationsFile(home),
      authorizations: readAuthorizations(home),
      policy: main.policy,
      tightened_by: tightening ? { source: tightening.file, policy: tightening.policy } : null,
    };
    return { json, text: printableJson(json, 2) };
  },
});
