import { ellipsize } from '../lib/text/budget.ts';
import { oneLine } from '../lib/text/printable.ts';

const MAX_TITLE_LENGTH = 80;

/** The title of a session that has none of its own. */
export function titleFrom(text: string): string {
  return ellipsize(oneLine(ellipsize(text.trimStart(), 20 * MAX_TITLE_LENGTH)), MAX_TITLE_LENGTH);
}

/** The title of a continuation that its harness has not titled. */
export function titleOfUntitledContinuation(sourceId: string): string {
  return titleFrom(`Continuation of ${sourceId}`);
}
