// The brief is written as pieces in reading order. Each has a priority, and as many are kept as the budget allows.
import { largestThatFits, sizeOf } from '../../lib/text/budget.ts';

/** What is kept first. Within a tier, every file or declaration gets a turn before any gets a second. */
const TIERS = [
  'warning',
  'code',
  'first-user',
  'unknown',
  'more-code',
  'user',
  'test-code',
  'more-warnings',
  'more-users',
  'document',
] as const;

export type Tier = (typeof TIERS)[number];

export interface Piece {
  /** Whole lines. */
  readonly text: string;
  /** Shown once, above the first of its pieces that is kept. The outermost first. */
  readonly headings: readonly Heading[];
  readonly tier: Tier;
  readonly turn: number;
  /** What the reader misses without it. */
  readonly amount: {
    readonly what: 'diff line' | 'caller' | 'test' | 'removal' | 'gap';
    readonly count: number;
    readonly file?: string;
  };
}

export interface Heading {
  readonly text: string;
}

/** The text for the most important pieces that fit. `frame` gets their text and the pieces that were left out. */
export function fitPieces(
  pieces: readonly Piece[],
  maxBytes: number,
  frame: (body: string, kept: ReadonlySet<Piece>) => string,
): string {
  const ranked = [...pieces].sort((a, b) => TIERS.indexOf(a.tier) - TIERS.indexOf(b.tier) || a.turn - b.turn);
  const render = (count: number): string => {
    const kept = new Set(ranked.slice(0, count));
    return frame(joinPieces(pieces.filter((piece) => kept.has(piece))), kept);
  };
  let most = 0;
  for (let bytes = 0; most < ranked.length && bytes <= maxBytes; most++) bytes += ranked[most]?.text.length ?? 0;
  const whole = render(most);
  return sizeOf(whole) <= maxBytes
    ? whole
    : render(largestThatFits(most, (count) => sizeOf(render(count)) <= maxBytes));
}

function joinPieces(pieces: readonly Piece[]): string {
  const written = new Set<Heading>();
  let text = '';
  for (const piece of pieces) {
    for (const heading of piece.headings) {
      if (!written.has(heading)) text += heading.text;
      written.add(heading);
    }
    text += piece.text;
  }
  return text;
}
