import { groupBy } from '../../lib/collections/group-by.ts';
import { largestThatFits, sizeOf } from '../../lib/text/budget.ts';
import { printableJson } from '../../lib/text/printable.ts';
import type { Evidence } from '../evidence/evidence.ts';
import { SUMMARY_BYTES } from '../limits.ts';
import type { Graph } from './graph.ts';

const MAX_LISTED = 40;

/** This tool never runs a test, and every form of its output says so. */
export const EXECUTION = { status: 'not-run', performed: false } as const;

export interface Summary {
  readonly schema: { readonly name: string; readonly version: number };
  readonly execution: typeof EXECUTION;
  readonly counts: Readonly<Record<string, number>>;
  readonly [detail: string]: unknown;
}

/** At most `SUMMARY_BYTES` as a line of JSON: its lists are cut to fit, and `counts` has their full lengths. */
export function summarize(evidence: Evidence, graph: Graph): Summary {
  const { range, testCommands, files, symbols, removals } = evidence;
  const core = {
    schema: { name: 'handoff-kit.qa.summary', version: 1 },
    execution: EXECUTION,
    counts: { changedFiles: files.length, changedSymbols: symbols.length, removals: removals.length },
  };
  const gapCounts = Object.fromEntries(
    [...groupBy(graph.gaps, ({ code }) => code)].map(([code, { length }]) => [code, length]),
  );
  const listing = (count: number): Summary => ({
    ...core,
    range,
    testCommands: testCommands.map(({ command }) => command),
    gapCounts,
    changedFiles: files.slice(0, count).map(({ file }) => file),
    changedSymbols: symbols.slice(0, count).map(({ name }) => name),
  });
  const fits = (count: number): boolean => sizeOf(printableJson(listing(count))) < SUMMARY_BYTES;
  return fits(0) ? listing(largestThatFits(MAX_LISTED, fits)) : compactSummary(listing(0));
}

/** Without any optional detail. */
export function compactSummary({ schema, execution, counts, ...detail }: Summary): Summary {
  const compaction = detail.compaction ?? {
    mode: 'review-evidence-first',
    omittedFieldCount: Object.keys(detail).length,
  };
  return { schema, execution, counts, compaction };
}
