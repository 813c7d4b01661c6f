// The sections that are lists of lines: what a reviewer should know before the code, and what was found beside it.
import { groupBy, takeTurns } from '../../lib/collections/group-by.ts';
import type { Evidence, Removal } from '../evidence/evidence.ts';
import { GAP_MEANINGS, type Gap, type GapCode } from '../evidence/gaps.ts';
import { lockfileLines } from '../lockfiles/lines.ts';
import { commitLines } from '../messages/lines.ts';
import { pointerLines } from '../pointers/lines.ts';
import { quoteLine, quotePlace } from '../quote.ts';
import type { Essential, Section, Tier } from './layout/pieces.ts';

/** What notes may take of a part ahead of the code, and then ahead of the callers. The others follow all diffs. */
const SHARES: readonly (readonly [Tier, number])[] = [
  ['lead', 0.04],
  ['note', 0.12],
];
const PLACES_PER_CODE = 6;
/** The brief says these beside the declaration, the test or the file that they concern. */
const SAID_IN_PLACE = new Set<GapCode>(['no-test-within-hops', 'test-expectation-not-linked', 'search-limit']);

interface Notes {
  readonly title: string;
  readonly chapter: Section['chapter'];
  /** Redacted, the most important first. */
  readonly lines: readonly string[];
  /** How many of them are worth room ahead of the code. */
  readonly leading: number;
}

export function notePieces(evidence: Evidence, maxBytes: number): Essential[] {
  const lists = notesOf(evidence).map(({ title, chapter, lines, leading }) => {
    const section: Section = { chapter, heading: { level: 2, text: title } };
    return lines.map((text, index) => ({ section, text, mayLead: index < leading }));
  });
  const tiers = new Map<object, Tier>();
  for (const [tier, share] of SHARES) {
    let room = maxBytes * share;
    // A section keeps its order, so nothing of it follows a line that did not fit.
    const stopped = new Set<Section>();
    for (const note of takeTurns(lists).filter((one) => !tiers.has(one))) {
      if (note.text.length > room || (tier === 'lead' && !note.mayLead)) stopped.add(note.section);
      if (stopped.has(note.section)) continue;
      room -= note.text.length;
      tiers.set(note, tier);
    }
  }
  return lists
    .flat()
    .map((note) => ({ section: note.section, tier: tiers.get(note) ?? 'user', rows: [{ text: note.text }] }));
}

/** A further section of plain lines is one more entry here. The sections take turns at the room. */
function notesOf({ commits, pointers, lockfiles, removals, gaps }: Evidence): Notes[] {
  const gone = removals.filter(({ isReplaced }) => !isReplaced);
  const replaced = removals.filter(({ isReplaced }) => isReplaced);
  const warnings = gaps.filter(({ code }) => code === 'reviewer-instructions');
  const unknown = [
    ...warnings,
    ...gaps.filter(({ code }) => code !== 'reviewer-instructions' && !SAID_IN_PLACE.has(code)),
  ];
  return [
    { title: 'Commit messages (claims)', chapter: 'lead', lines: commitLines(commits), leading: Infinity },
    { title: 'Worth a look (hints, not findings)', chapter: 'lead', lines: pointerLines(pointers), leading: Infinity },
    { title: 'Dependencies', chapter: 'notes', lines: lockfileLines(lockfiles), leading: 0 },
    {
      title: 'Removed guards and assertions',
      chapter: 'notes',
      lines: [...gone, ...replaced].map(removalLine),
      leading: gone.length,
    },
    { title: 'Unknown', chapter: 'notes', lines: gapLines(unknown), leading: Math.min(warnings.length, 1) },
  ];
}

function removalLine({ kind, file, line, oldLine, text, isReplaced }: Removal): string {
  return `${isReplaced ? 'replaced' : 'removed'} ${kind} ${quotePlace(file, line)} (old line ${oldLine}): ${quoteLine(text)}`;
}

/** One line for each kind of gap. */
function gapLines(gaps: readonly Gap[]): string[] {
  return [...groupBy(gaps, ({ code }) => code)].map(([code, group]) => {
    const places = [...new Set(group.map(describeGap))];
    const more = places.length > PLACES_PER_CODE ? `; and ${places.length - PLACES_PER_CODE} more` : '';
    return `- ${GAP_MEANINGS[code]} (${code}): ${places.slice(0, PLACES_PER_CODE).join('; ')}${more}`;
  });
}

function describeGap({ code, file, line, symbol, specifier, detail }: Gap): string {
  const from = specifier === undefined ? '' : `'${quoteLine(specifier)}'`;
  if (code === 'node-builtin-outside-repository') return from;
  if (detail === 'a dependency') return `${from} (${detail})`;
  const subject = [symbol && quoteLine(symbol), from].filter(Boolean).join(' from ');
  return `${subject && `${subject} at `}${quotePlace(file, line)}${detail ? ` (${quoteLine(detail)})` : ''}`;
}
