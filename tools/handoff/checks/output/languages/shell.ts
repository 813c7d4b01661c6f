import { totalOf } from '../summary.ts';
import type { ToolFormat } from '../tool-format.ts';

export const SHELL: readonly ToolFormat[] = [
  {
    // Off a terminal it prints TAP: a plan, one line for each test, and no closing line.
    tool: 'bats',
    kind: 'test',
    nothingRan: [/^1\.\.0$/],
    passed: [/^[1-9]\d* tests?, 0 failures(?:, \d+ skipped)?(?: in \d+ seconds?)?$/],
    partPassed: [/^ok \d+ (?!- )\S/],
    failure: [/^not ok \d+ (?!- )(?!.*# TODO)\S/, /^#? +\(in test file \S+\.bats, line \d+\)$/],
    marks: [/^1\.\.\d+$/, /^\S+\.bats$/],
    isComplete: keptItsPlan,
    yieldsTo: ['node --test'],
    sum: (lines) => (lines.every(isOk) ? `${lines.length} ok` : ''),
    failureSamples: ['not ok 2 adds up', '2 tests, 1 failure'],
  },
  {
    tool: 'shellcheck',
    kind: 'lint',
    failure: [
      /^\s*\^[-^]* SC\d{4}(?: \(\w+\))?: /,
      /^\S+:\d+:\d+: (?:error|warning|note): .* \[SC\d{4}\]$/,
      /^ +https:\/\/www\.shellcheck\.net\/wiki\/SC\d{4} -- /,
    ],
    failureSamples: [
      'In run.sh line 2:',
      '     ^-- SC2086 (info): Double quote to prevent globbing and word splitting.',
    ],
  },
];

function isOk(line: string): boolean {
  return line.startsWith('ok ');
}

/** Every planned test reported, or the summary follows a file's name, as it does on a terminal. */
function keptItsPlan(lines: readonly string[]): boolean {
  if (lines.some((line) => line.startsWith('1..'))) return totalOf(/^1\.\.(\d+)/, lines) === lines.filter(isOk).length;
  return lines.some((line) => line.endsWith('.bats')) && lines.some((line) => line.includes(', 0 failures'));
}
