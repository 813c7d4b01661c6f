import { table } from '../../lib/cli/table.ts';
import { defineVerb } from '../../lib/cli/verb.ts';
import { findHome } from '../../lib/handoff-root.ts';
import { oneLine } from '../../lib/text/printable.ts';
import { commandLine, count, withCommas } from '../../lib/text/wording.ts';
import type { Entry } from '../log/entries.ts';
import { readHistory, readNewest } from '../log/history.ts';
import type { DecisionRecord, Ending } from '../log/records.ts';
import { describeNote } from '../upkeep/notes.ts';
import { reportFaults } from './faults.ts';
import { FAILURE_EXIT_CODES } from './shared-options.ts';

export const verb = defineVerb({
  usage: '[--last N]',
  description: [
    "Verifies the log and the jobs' journals, and shows each decision with its outcome, oldest first.",
    'One that is damaged is named, and the others are still shown.',
  ].join('\n'),
  options: {
    last: { type: 'integer', value: 'N', min: 1, help: 'Show only the newest N, and verify no more than that takes' },
  },
  examples: ['handoff runtime log --last 20', 'handoff runtime log --json'],
  exitCodes: { 0: 'Every record that was read is intact', ...FAILURE_EXIT_CODES },
  run({ options: { last }, json, surroundings, io }) {
    const home = findHome(surroundings);
    const { records, entries, verified, faults } = last === undefined ? readHistory(home) : readNewest(home, last);
    const { exitCode, fields } = reportFaults(io, faults);
    if (json) return { exitCode, json: { ...fields, verified, records, entries: last && entries } };
    const closing = [
      `${count(verified, 'record')} verified.`,
      ...(last === undefined ? [] : ['Without --last, all are.']),
      ...(faults.length > 0 ? ['What could not be read is left out.'] : []),
    ];
    return { exitCode, text: [table(entries.map(rowOf)), closing.join(' ')].filter(Boolean).join('\n') };
  },
});

function rowOf(entry: Entry): string[] {
  const [source, verdict, risk, ending, subject] = cellsOf(entry);
  return [
    entry.time.replace(/\.\d+/, ''),
    oneLine(entry.session === undefined ? source : `job ${entry.session}`),
    verdict,
    oneLine(risk),
    entry.unproven || entry.outcome?.unproven ? `${ending} (unproven)` : ending,
    oneLine(subject),
  ];
}

function cellsOf(entry: Entry): [source: string, verdict: string, risk: string, ending: string, subject: string] {
  switch (entry.type) {
    case 'decision':
      return [entry.source, entry.verdict, entry.risk, describeEnding(entry.outcome), describeSubject(entry)];
    case 'outcome':
      return ['-', '-', '-', describeEnding(entry), `(its decision, record ${entry.decision}, is gone)`];
    case 'authorization': {
      const extent = entry.once ? 'once' : `until ${entry.expires_at}`;
      return ['authorize', 'AUTHORIZED', entry.risk, extent, describeSubject(entry)];
    }
    case 'repair':
      return ['repair', 'REPAIRED', '-', '-', describeNote(entry)];
    case 'prune':
      return ['prune', 'PRUNED', '-', '-', describeNote(entry)];
    case 'redaction':
      return ['redact', 'REDACTED', '-', '-', describeNote(entry)];
  }
}

function describeEnding(ending: Ending | undefined): string {
  return ending ? `exit ${ending.exit_code} in ${withCommas(ending.duration_ms)} ms` : '-';
}

function describeSubject({ command, targets }: Pick<DecisionRecord, 'command' | 'targets'>): string {
  return commandLine(command ?? targets ?? []);
}
