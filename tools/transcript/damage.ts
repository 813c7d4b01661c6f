import { MAX_JSON_NESTING, MAX_JSON_VALUES, MAX_TEXT_LINES } from '../lib/json/limits.ts';
import { count, withCommas } from '../lib/text/wording.ts';

/** A longer record is skipped without being held in memory. */
export const MAX_RECORD_BYTES = 32 << 20;
const MAX_NUMBERS_KEPT = 20;

export interface LineTally {
  count: number;
  /** The first few, from 1. */
  lines: number[];
}

export interface Damage {
  readonly damaged: LineTally;
  readonly oversized: LineTally;
}

export function noDamage(): Damage {
  return { damaged: { count: 0, lines: [] }, oversized: { count: 0, lines: [] } };
}

export function tally(lines: LineTally, lineNumber: number): void {
  if (lines.count++ < MAX_NUMBERS_KEPT) lines.lines.push(lineNumber);
}

export function describeDamage({ damaged, oversized }: Damage): string[] {
  const numbers = ({ count: total, lines }: LineTally): string =>
    `${total === 1 ? 'line' : 'lines'} ${lines.join(', ')}${total > lines.length ? ', …' : ''}`;
  const messages: string[] = [];
  if (damaged.count > 0) {
    messages.push(`The source has ${count(damaged.count, 'damaged line')} (${numbers(damaged)}).`);
  }
  if (oversized.count > 0) {
    const limit = `${MAX_RECORD_BYTES >> 20} MiB, ${MAX_JSON_NESTING} levels, ${withCommas(MAX_JSON_VALUES)} values or ${withCommas(MAX_TEXT_LINES)} lines in one text`;
    messages.push(`Skipped ${count(oversized.count, 'oversized line')} of more than ${limit} (${numbers(oversized)}).`);
  }
  return messages;
}
