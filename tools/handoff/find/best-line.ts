import { lineAround } from '../../lib/text/line-around.ts';
import { holdsPhrase, type Passage, type PassageKind, spelled } from './passage.ts';
import type { Question } from './question.ts';

/**
 * Of two lines that match equally, the user's own is the easiest to recognise. The title comes last, as the row shows
 * it already.
 */
const PREFERENCE: Record<PassageKind, number> = {
  user: 1.3,
  agent: 1,
  edit: 0.8,
  command: 0.7,
  thought: 0.6,
  title: 0.01,
};
const PAIR_WORTH = 0.5;

export interface Line {
  readonly kind: PassageKind;
  readonly seq: number | null;
  readonly text: string;
}

/** The line that shows best why the session matches, if it does. Of two as good, the earlier. */
export function bestLine(
  passages: readonly Passage[],
  { pairs, phrases }: Question,
  rarities: ReadonlyMap<string, number>,
): Line | undefined {
  const rarityOf = (terms: readonly string[]): number =>
    terms.reduce((sum, term) => sum + (rarities.get(term) ?? 0), 0);
  const sought = [
    ...Array.from(rarities, ([term, worth]) => ({ spelling: spelled(term), worth })),
    ...pairs.map((pair) => ({ spelling: spelled(...pair), worth: PAIR_WORTH * rarityOf(pair) })),
  ];
  const scoreOf = (terms: string): number =>
    sought.reduce((sum, { spelling, worth }) => (terms.includes(spelling) ? sum + worth : sum), 0);

  let best: { passage: Passage; index: number; terms: string; score: number } | undefined;
  for (const passage of passages) {
    const preference = PREFERENCE[passage.kind];
    const couldWin = preference * scoreOf(passage.terms) > (best?.score ?? 0);
    if (!couldWin || (phrases.length > 0 && !phrases.some((phrase) => holdsPhrase(passage, phrase)))) continue;
    for (const [index, terms] of passage.terms.split('\n').entries()) {
      const score = preference * scoreOf(terms);
      if (score > (best?.score ?? 0)) best = { passage, index, terms, score };
    }
  }
  if (!best) return undefined;
  const { kind, seq, text } = best.passage;
  const line = text.split('\n')[best.index] ?? '';
  return { kind, seq, text: lineAround(line, placeOfRarest(line, best.terms, rarities)) };
}

/** A stem is the start of its word, so it is found as it is. */
function placeOfRarest(line: string, terms: string, rarities: ReadonlyMap<string, number>): number {
  const [rarest = ''] =
    [...rarities].filter(([term]) => terms.includes(spelled(term))).sort(([, one], [, other]) => other - one)[0] ?? [];
  return Math.max(0, line.toLowerCase().indexOf(rarest));
}
