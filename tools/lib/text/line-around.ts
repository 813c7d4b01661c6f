import { ellipsize, keepEnd } from './budget.ts';
import { oneLine } from './printable.ts';

const MAX_LINE_LENGTH = 200;
const LEAD_IN_LENGTH = 60;

/** A matching line for a row of results. A long one is shown from a little before the place of the match. */
export function lineAround(line: string, place: number): string {
  const start = line.length > MAX_LINE_LENGTH ? place : 0;
  const leadIn = keepEnd(line.slice(0, start), LEAD_IN_LENGTH, 'characters');
  return oneLine(`${leadIn.omitted > 0 ? '…' : ''}${ellipsize(leadIn.text + line.slice(start), MAX_LINE_LENGTH)}`);
}
