import { defineVerb } from '../../lib/cli/verb.ts';
import { findHome } from '../../lib/handoff-root.ts';
import { count } from '../../lib/text/wording.ts';
import { redactStored } from '../upkeep/redact-stored.ts';
import { reportFaults } from './faults.ts';
import { FAILURE_EXIT_CODES } from './shared-options.ts';

export const verb = defineVerb({
  usage: '[--dry-run]',
  description: [
    "Takes the secrets that today's rules know out of the log, the journals, the plans of finished jobs and the",
    'authorizations, and seals each again. No copy is kept.',
  ].join('\n'),
  options: { 'dry-run': { type: 'boolean', help: 'Say which files hold secrets, and change nothing' } },
  examples: ['handoff runtime redact --dry-run', 'handoff runtime redact'],
  exitCodes: { 0: 'Redacted, or there was nothing to redact', ...FAILURE_EXIT_CODES },
  run({ options: { 'dry-run': isDryRun }, surroundings, io }) {
    const { redacted, left, faults } = redactStored(findHome(surroundings), isDryRun);
    const { exitCode, fields } = reportFaults(io, faults);
    const doing = isDryRun ? 'Would redact' : 'Redacted';
    const lines = [
      ...redacted.map(({ file, entries }) => `${doing} ${count(entries, 'entry', 'entries')} in ${file}`),
      ...(redacted.length + faults.length === 0 ? ['Nothing to redact.'] : []),
      ...left.map(({ path, why }) => `Left as it is: ${path}. ${why}`),
    ];
    return { exitCode, text: lines.join('\n'), json: { ...fields, dry_run: isDryRun, redacted, left } };
  },
});
