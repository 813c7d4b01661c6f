import { defineVerb } from '../../lib/cli/verb.ts';
import { findHome } from '../../lib/handoff-root.ts';
import { oneLine } from '../../lib/text/printable.ts';
import { withCommas } from '../../lib/text/wording.ts';
import { describeNote } from '../upkeep/notes.ts';
import { type Repair, repairRuntime } from '../upkeep/repair.ts';
import { reportFaults } from './faults.ts';
import { describeStatus } from './status-text.ts';

const MAX_STEPS_NAMED = 10;

export const verb = defineVerb({
  usage: '[--session S]',
  description: [
    'Mends the log, the jobs and the authorizations. It keeps every intact record, notes for good what is lost or',
    'unproven, and keeps the damaged files aside. What is sound is left alone.',
  ].join('\n'),
  options: { session: { type: 'string', value: 'S', help: 'Mend only this job' } },
  examples: ['handoff runtime repair', 'handoff runtime repair --session release'],
  exitCodes: {
    0: 'Mended, or nothing was damaged',
    1: 'Something was left as it is: a write failed, it is of a newer version, or its job is running',
    2: 'Bad arguments or config',
    4: 'No such job',
  },
  run({ options, surroundings, io }) {
    const { repaired, faults } = repairRuntime(findHome(surroundings), options.session);
    const { exitCode, fields } = reportFaults(io, faults);
    const text = repaired.map(describeRepair).join('\n\n') || (faults.length > 0 ? '' : 'Nothing is damaged.');
    return { exitCode, text, json: { ...fields, repaired } };
  },
});

function describeRepair(repair: Repair): string {
  return [oneLine(repair.damage), ...describeResult(repair)].join('\n');
}

function describeResult(repair: Repair): string[] {
  if (repair.what === 'log') return [`The log is mended. ${describeNote(repair)}`];
  if (repair.what === 'authorizations') {
    return [`All authorizations are withdrawn, so give again any that you need. The file is in ${repair.kept_in}.`];
  }
  if ('status' in repair) return [describeStatus(repair.status, MAX_STEPS_NAMED)];
  const { session, done, kept_in } = repair;
  const more = done.length > MAX_STEPS_NAMED ? ` and ${withCommas(done.length - MAX_STEPS_NAMED)} more` : '';
  return [
    `The plan of the job "${session}" is lost, so it cannot go on. Its name is free, and its files are in ${kept_in}.`,
    done.length > 0
      ? `These steps are known to be done: ${done.slice(0, MAX_STEPS_NAMED).join(', ')}${more}.`
      : 'Nothing shows which of its steps were done.',
  ].map(oneLine);
}
