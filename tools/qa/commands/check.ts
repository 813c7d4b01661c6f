import { defineVerb } from '../../lib/cli/verb.ts';
import { findStaleness } from '../report/check.ts';

export const verb = defineVerb({
  usage: 'REPORT',
  description:
    "Says whether a saved report still describes the repository. REPORT is the report's folder, or any file in it.",
  positionals: ['REPORT'],
  options: {},
  examples: ['handoff qa check ./evidence'],
  exitCodes: { 0: 'It is current', 1: 'It is stale, or an I/O or git failure', 2: 'Bad usage' },
  run({ positionals: [report = ''], surroundings }) {
    const reasons = findStaleness(surroundings, report);
    const stale = reasons.length > 0;
    const text = stale ? ['The report is stale.', ...reasons].join('\n') : 'The report is current.';
    return { text, json: { stale, reasons }, exitCode: stale ? 1 : 0 };
  },
});
