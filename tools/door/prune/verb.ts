import { readDuration } from '../../lib/cli/duration.ts';
import { table } from '../../lib/cli/table.ts';
import { defineVerb } from '../../lib/cli/verb.ts';
import { groupBy } from '../../lib/collections/group-by.ts';
import { findHome } from '../../lib/handoff-root.ts';
import { count } from '../../lib/text/wording.ts';
import { type Pruned, prune } from './prune.ts';

const DEFAULT_AGE = '90d';

const WORDING: Readonly<Record<Pruned['kind'], (amount: number) => string>> = {
  evidence: (amount) => count(amount, 'saved report'),
  prompts: (amount) => count(amount, 'prompt'),
  snapshots: (amount) => `the snapshots of ${count(amount, 'ended review')}`,
  log: (amount) => count(amount, 'log record'),
};

export const verb = defineVerb({
  usage: '[--older-than 90d] [--dry-run]',
  description: [
    "Deletes old saved evidence, prompts, snapshots of ended reviews and records of the runtime's log.",
    "What remains still verifies. It never deletes a handoff, a review's ledger, a job or a relay.",
  ].join('\n'),
  options: {
    'older-than': { type: 'string', value: 'TIME', help: `Such as 12h or 30d. The default is ${DEFAULT_AGE}` },
    'dry-run': { type: 'boolean', help: 'Say what would go, and delete nothing' },
  },
  examples: ['handoff prune --dry-run', 'handoff prune --older-than 30d'],
  exitCodes: {
    0: 'Pruned, or nothing was that old',
    1: 'Something was damaged or could not be deleted. The rest was pruned',
    2: 'Bad arguments or config',
  },
  run({ options: { 'older-than': age = DEFAULT_AGE, 'dry-run': isDryRun }, surroundings, io }) {
    const cutoff = new Date(Date.now() - readDuration('--older-than', age, { mayBeZero: true }));
    const { pruned, faults } = prune(findHome(surroundings), { cutoff, isDryRun });
    for (const { message } of faults) io.inform(`handoff: ${message}`);
    const bytes = sumOf(pruned, 'bytes');
    const rows = [...groupBy(pruned, ({ kind }) => kind)].map(([kind, some]) => [
      describeSize(sumOf(some, 'bytes')),
      WORDING[kind](sumOf(some, 'count')),
    ]);
    const heading = `${isDryRun ? 'Would free' : 'Freed'} ${describeSize(bytes)}, older than ${age}:`;
    return {
      exitCode: faults.length > 0 ? 1 : 0,
      text: rows.length > 0 ? `${heading}\n${table(rows, '  ')}` : `Found nothing to prune that is older than ${age}.`,
      json: {
        ok: faults.length === 0,
        dryRun: isDryRun,
        olderThan: cutoff.toISOString(),
        bytes,
        pruned,
        faults: faults.map(({ code, message }) => ({ code, message })),
      },
    };
  },
});

function sumOf(pruned: readonly Pruned[], field: 'bytes' | 'count'): number {
  return pruned.reduce((sum, one) => sum + one[field], 0);
}

function describeSize(bytes: number): string {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}
