import { uniqueBy } from '../../lib/collections/unique-by.ts';
import { messageOf } from '../../lib/errors/errors.ts';
import type { StoredSession } from '../contract/store.ts';

/** For a store that lies in several places. The first to hold an id wins, and one that cannot be read is a warning. */
export function sessionsOfPlaces(
  harnessTitle: string,
  places: readonly (() => StoredSession[])[],
  warn: (message: string) => void,
): StoredSession[] {
  const sessions = places.flatMap((sessionsThere) => {
    try {
      return sessionsThere();
    } catch (error) {
      warn(`Some ${harnessTitle} sessions were skipped. ${messageOf(error)}`);
      return [];
    }
  });
  return uniqueBy(sessions, ({ id }) => id);
}
