import { groupBy } from '../../lib/collections/group-by.ts';
import type { Fault } from '../cures.ts';
import type { Verification } from '../health/verify.ts';
import { titlesOf } from './changing.ts';

/** A line for each copy and each settings file, with its faults and their cures below it. */
export function describeVerification({ copies, hooks, mcp, faults }: Verification): string {
  const copyLines = copies.flatMap((copy) => {
    const facts = [copy.version, titlesOf(copy.harnesses), !copy.ran && 'not run'].filter(Boolean).join('; ');
    return checkLines(`skill ${copy.folder} (${facts})`, copy.faults);
  });
  const hookLines = hooks.flatMap((check) =>
    checkLines(`hooks ${check.file} (${check.events.join(', ') || 'none'})`, check.faults),
  );
  const serverLines = mcp.flatMap(({ file, ran, faults }) =>
    checkLines(`MCP server ${file} (${ran ? 'handshake' : 'not run'})`, faults),
  );
  return [...copyLines, ...hookLines, ...serverLines, ...faults.map(faultLine)].join('\n');
}

export function faultLine({ problem, cure }: Fault): string {
  return `FAIL ${problem} ${cure}`;
}

function checkLines(subject: string, faults: readonly Fault[]): string[] {
  const details = [...groupBy(faults, ({ cure }) => cure)].flatMap(([cure, group]) => [
    ...group.map(({ problem }) => `     ${problem}`),
    `     Cure: ${cure}`,
  ]);
  return [`${faults.length === 0 ? 'PASS' : 'FAIL'} ${subject}`, ...details];
}
