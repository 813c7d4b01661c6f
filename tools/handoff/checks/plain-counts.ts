import type { ToolReport } from './output/tool-report.ts';

const COUNTS =
  /^.{0,60}?\b([1-9]\d*)(?:\/\d+)? (?:tests? )?pass(?:ed|ing)?\b.{0,20}?\b(\d+) (?:tests? )?fail.{0,60}$/gim;

/** `12 passed, 0 failed`, from a runner whose format we do not know. It counts only for a command that is a test by name. */
export function plainCounts(output: string): ToolReport[] {
  const lines = [...output.matchAll(COUNTS)];
  const failing = lines.find(([, , failed]) => Number(failed) > 0);
  const [summary] = failing ?? lines.at(-1) ?? [];
  if (summary === undefined) return [];
  const verdict = failing ? 'failed' : 'passed';
  return [
    {
      tool: '',
      kind: 'test',
      verdict,
      summary: summary.trim(),
      statesTotal: true,
      failureSamples: ['1 passed, 1 failed'],
      lastLine: 0,
    },
  ];
}
