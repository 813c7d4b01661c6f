import { count } from '../../../lib/text/wording.ts';
import { type Change, isUse } from '../../evidence/evidence.ts';
import { MAX_HOPS } from '../../limits.ts';
import { quoteLine, quotePlace } from '../../quote.ts';
import type { TestPath } from './selection.ts';

/** One line that says what the declaration is, and how many callers and tests it has in all. */
export function changeHeading(
  change: Change,
  callers: number,
  tests: readonly TestPath[],
  isIndexWhole: boolean,
): string {
  const { source, kind, status } = change;
  const about = `${status === 'modified' ? '' : `${status} `}${kind}, line ${source.line}`;
  const facts = [callerSummary(change, callers, isIndexWhole), ...possibleUsers(change), ...testSummary(change, tests)];
  return `${quoteLine(source.symbol ?? '')} (${about}): ${facts.join('; ')}`;
}

/** "None found" is said only where every file that could use it was followed by its bindings. */
function callerSummary(change: Change, callers: number, isIndexWhole: boolean): string {
  const { search, status, kind, possibleUsers = [], isCalledImplicitly, isSoughtByOwner } = change;
  if (search === 'names') {
    return callers > 0 ? `${count(callers, 'use')}, matched by name only` : 'uses unknown, none matched by name';
  }
  const isGone = status === 'deleted' && !isSoughtByOwner;
  const noun = kind === 'function' || (kind === 'method' && !isSoughtByOwner) ? 'caller' : 'user';
  if (callers > 0)
    return isGone ? `still used in ${count(callers, 'place')}` : count(callers, noun) + howMatched(change);
  const isKnown = search === 'bindings' && possibleUsers.length === 0 && isIndexWhole && !isCalledImplicitly;
  return isKnown ? `no ${isGone ? 'use' : noun} found outside tests` : `${noun}s unknown`;
}

function howMatched({ kind, isSoughtByOwner }: Change): string {
  if (isSoughtByOwner) return ' of it or its owner';
  return kind === 'method' || kind === 'property' || kind === 'field' ? ', matched without type checking' : '';
}

function possibleUsers({ possibleUsers: [first, ...others] = [] }: Change): string[] {
  const more = others.length > 0 ? ` and ${count(others.length, 'other file')}` : '';
  return first === undefined ? [] : [`may also be used in ${quotePlace(first)}${more} (see Unknown)`];
}

function testSummary({ search, isRunnable, source }: Change, tests: readonly TestPath[]): string[] {
  if (!isRunnable) return tests.length > 0 ? [`used in ${count(tests.length, 'test')}`] : [];
  const linked = tests.filter(({ test }) => !test.doubt);
  const unlinked = tests.length > linked.length ? [`${count(tests.length - linked.length, 'test')} not traced`] : [];
  const isCutShort = search === 'bindings-cut-short';
  if (linked.length === 0) {
    const none = isCutShort ? 'none before the search limit' : `none within ${MAX_HOPS} hops`;
    return source.sourceKind === 'test' ? unlinked : [`traced tests: ${none}`, ...unlinked];
  }
  const direct = linked.filter(({ via }) => !via.some(isUse)).length;
  const indirect = `${linked.length - direct}${isCutShort ? '+' : ''} through callers`;
  return [`traced tests: ${direct} direct${linked.length > direct ? `, ${indirect}` : ''}`, ...unlinked];
}
