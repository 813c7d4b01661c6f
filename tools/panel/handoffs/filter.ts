// The page narrows its list by this, and the server a search, so that the two agree.
import type { Conversation } from './listing.ts';

export interface Filter {
  readonly project?: string;
  readonly harness?: string;
  /** ISO 8601. The last turn is at or after `since`, and before `before`. */
  readonly since?: string;
  readonly before?: string;
}

export function fitsFilter(conversation: Conversation, { project, harness, since, before }: Filter): boolean {
  const activeAt = Date.parse(conversation.activeAt);
  return (
    (project === undefined || project === projectOf(conversation)) &&
    (harness === undefined || harness === conversation.harness) &&
    (since === undefined || activeAt >= Date.parse(since)) &&
    (before === undefined || activeAt < Date.parse(before))
  );
}

export function projectOf({ project, ranIn }: Conversation): string | null {
  return project ?? ranIn;
}
