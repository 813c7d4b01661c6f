import { table } from '../../lib/cli/table.ts';
import { defineVerb } from '../../lib/cli/verb.ts';
import { findHome } from '../../lib/handoff-root.ts';
import { oneLine } from '../../lib/text/printable.ts';
import { commandLine, count, withCommas } from '../../lib/text/wording.ts';
import { type HistoryRecord, readHistory } from '../history.ts';
import type { DecisionRecord, Ending } from '../records.ts';
import { FAILURE_EXIT_CODES } from './shared-options.ts';

export const verb = defineVerb({
  usage: '[--last N]',
  description: "Verifies the log and the jobs' journals, and shows each decision with its outcome, oldest first.",
  options: { last: { type: 'integer', value: 'N', min: 1, help: 'Show only the newest N records. All are verified' } },
  examples: ['handoff runtime log --last 20', 'handoff runtime log --json'],
  exitCodes: { 0: 'Every record is intact', ...FAILURE_EXIT_CODES },
  run({ options: { last }, json, surroundings }) {
    const all = readHistory(findHome(surroundings));
    const records = last === undefined ? all : all.slice(-last);
    if (json) return { json: { ok: true, verified: all.length, records } };
    return { text: [table(rowsOf(records)), `${count(all.length, 'record')} verified.`].filter(Boolean).join('\n') };
  },
});

function rowsOf(records: readonly HistoryRecord[]): string[][] {
  const endings = new Map<string, Ending>();
  for (const record of records) {
    if (record.type === 'outcome') endings.set(`${record.decision} ${record.session}`, record);
  }
  return records.flatMap((record) => {
    const time = record.time.replace(/\.\d+/, '');
    if (record.type === 'authorization') {
      const extent = record.once ? 'once' : `until ${record.expires_at}`;
      return [[time, 'authorize', 'AUTHORIZED', record.risk, extent, describeSubject(record)]];
    }
    if (record.type !== 'decision') return [];
    const source = record.session === undefined ? record.source : oneLine(`job ${record.session}`);
    const ending = endings.get(`${record.seq} ${record.session}`);
    return [
      [time, source, record.verdict, record.risk, ending ? describeEnding(ending) : '-', describeSubject(record)],
    ];
  });
}

function describeEnding({ exit_code, duration_ms }: Ending): string {
  return `exit ${exit_code} in ${withCommas(duration_ms)} ms`;
}

function describeSubject({ command, targets }: Pick<DecisionRecord, 'command' | 'targets'>): string {
  return oneLine(commandLine(command ?? targets ?? []));
}
