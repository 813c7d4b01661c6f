// One command line has one output, whatever it ran. This decides which of its checks each report came from.
import type { ToolReport } from './output/tool-report.ts';
import type { PlannedCheck } from './planned.ts';
import { doesTheWorkOf, toolOf } from './tools.ts';

/** The checks that are likeliest to have printed the report: several where nothing tells them apart, or none. */
export function sourcesOf(report: ToolReport, planned: readonly PlannedCheck[], trouble = ''): PlannedCheck[] {
  const likelihoods = planned.map((candidate) => likelihood(report, candidate));
  const best = likelihoods.reduce((most, next) => Math.max(most, next), 0);
  const likeliest = best === 0 ? [] : planned.filter((_, index) => likelihoods[index] === best);
  const blamed = report.verdict === 'failed' ? namedIn(trouble, likeliest) : [];
  return blamed.length > 0 ? blamed : likeliest;
}

/** The tasks that a runner's line of failure names. `test:e2e` names `test` only where no task has the whole name. */
export function namedIn(trouble: string, planned: readonly PlannedCheck[]): PlannedCheck[] {
  const words = trouble.match(/[\w-]+(?::[\w-]+)*/g) ?? [''];
  const exactly = planned.filter(({ check }) => words.some((word) => word === check.task));
  return exactly.length > 0
    ? exactly
    : planned.filter(({ check }) => words.some((word) => word.startsWith(`${check.task}:`)));
}

function likelihood({ tool: printer, kind }: ToolReport, { check: { tool, kinds } }: PlannedCheck): number {
  const reported = toolOf(printer);
  if (tool === undefined) return kinds.length === 0 || kinds.includes(kind) ? 4 : 2;
  if (tool === reported) return 4;
  // `go vet` prints the compiler's errors, and `ng test` prints its runner's summary.
  const isOfItsToolchain = tool.split(' ')[0] === reported.split(' ')[0] && !tool.endsWith('fmt');
  if (doesTheWorkOf(tool, reported) || isOfItsToolchain) return 3;
  return kinds.includes(kind) ? 1 : 0;
}
