import { defineVerb } from '../../lib/cli/verb.ts';
import { KitError } from '../../lib/errors/errors.ts';
import { suggestNearest } from '../../lib/text/nearest.ts';
import { type Consent, readConsent, recordConsent } from '../consent.ts';
import { openRepository } from './range-options.ts';

const ACTIONS = ['grant', 'revoke', 'status'];

export const verb = defineVerb({
  usage: 'grant|revoke|status [DIR] [--global]',
  description:
    "Keeps your choice about report-based review. The analysis is local, but its excerpts enter the model's context.\n" +
    'The choice is for one repository, or with --global for all that have none of their own.',
  positionals: ['ACTION', '[DIR]'],
  options: { global: { type: 'boolean', help: 'For all repositories; "revoke --global" also takes back every grant' } },
  examples: ['handoff qa consent grant', 'handoff qa consent status --global'],
  exitCodes: {
    0: 'Done; "status" also when there is no consent',
    1: 'An I/O failure or a damaged record',
    2: 'Bad usage',
  },
  run({ options, positionals: [action = '', folder], surroundings, io }) {
    if (!ACTIONS.includes(action)) {
      throw new KitError(
        'usage',
        `Expected grant, revoke or status, but got "${action}".${suggestNearest(action, ACTIONS)}`,
      );
    }
    if (options.global && folder !== undefined)
      throw new KitError('usage', '--global is for all repositories, so it takes no DIR.');
    const repository = options.global ? undefined : openRepository(surroundings, folder);
    if (action !== 'status') recordConsent(surroundings, repository, action === 'grant', io.warn);
    const consent = readConsent(surroundings, repository);
    return { text: describe(consent, repository?.top), json: consent };
  },
});

function describe({ granted, scope }: Consent, top: string | undefined): string {
  if (scope === 'none') return 'No choice about report-based review is recorded.';
  return `Consent to report-based review is ${granted ? 'granted' : 'revoked'} for ${scope === 'global' ? 'all repositories' : top}.`;
}
