import { groupBy } from '../../lib/collections/group-by.ts';
import type { Removal } from '../evidence/evidence.ts';
import { GAP_MEANINGS, type Gap, type GapCode } from '../evidence/gaps.ts';
import type { Piece } from './pieces.ts';
import { quoteLine, quotePlace } from './quote.ts';

const URGENT_REMOVALS = 8;
const MAX_REMOVALS = 200;
const PLACES_PER_CODE = 6;
/** The brief says these beside the declaration, the test or the file that they concern. */
const SAID_IN_PLACE = new Set<GapCode>(['no-test-within-hops', 'test-expectation-not-linked', 'search-limit']);

/** What is gone for good comes before what was rewritten. */
export function removalPieces(removals: readonly Removal[]): Piece[] {
  const headings = [{ text: '\n## Removed guards and assertions\n' }];
  const sorted = [...removals].sort((a, b) => Number(a.isReplaced) - Number(b.isReplaced));
  return sorted.slice(0, MAX_REMOVALS).map(({ kind, file, line, oldLine, text, isReplaced }, turn) => ({
    text: `${isReplaced ? 'replaced' : 'removed'} ${kind} ${quotePlace(file, line)} (old line ${oldLine}): ${quoteLine(text)}\n`,
    headings,
    tier: turn < URGENT_REMOVALS ? 'warning' : 'more-warnings',
    turn,
    amount: { what: 'removal', count: 1 },
  }));
}

/** One line for each kind of gap. */
export function gapPieces(gaps: readonly Gap[]): Piece[] {
  const headings = [{ text: '\n## Unknown\n' }];
  const groups = [...groupBy(gaps, ({ code }) => code)].filter(([code]) => !SAID_IN_PLACE.has(code));
  return groups.map(([code, group], turn) => {
    const places = [...new Set(group.map(describeGap))];
    const more = places.length > PLACES_PER_CODE ? `; and ${places.length - PLACES_PER_CODE} more` : '';
    return {
      text: `- ${GAP_MEANINGS[code]} (${code}): ${places.slice(0, PLACES_PER_CODE).join('; ')}${more}\n`,
      headings,
      tier: code === 'reviewer-instructions' ? 'warning' : 'unknown',
      turn,
      amount: { what: 'gap', count: group.length },
    };
  });
}

function describeGap({ code, file, line, symbol, specifier, detail }: Gap): string {
  const from = specifier === undefined ? '' : `'${quoteLine(specifier)}'`;
  if (code === 'node-builtin-outside-repository') return from;
  if (detail === 'a dependency') return `${from} (${detail})`;
  const subject = [symbol && quoteLine(symbol), from].filter(Boolean).join(' from ');
  return `${subject && `${subject} at `}${quotePlace(file, line)}${detail ? ` (${quoteLine(detail)})` : ''}`;
}
