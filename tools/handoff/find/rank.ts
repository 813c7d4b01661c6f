// BM25 in two steps. Every session is scored by its terms, from the table. Only the best are then opened, and gain for
// each two words of the question that they have side by side.
import { type Passage, spelled, WEIGHT_OF_KIND } from './passage.ts';
import type { Question } from './question.ts';
import { hashOfTerm, weightOf } from './term-weights.ts';
import type { Indexed } from './update-index.ts';

/**
 * The weight at which a term gets half of its highest score. It is high, since a session mentions its topic many times.
 */
const HALF_SATURATION = 24;
const LENGTH_PENALTY = 0.65;
const PAIR_WORTH = 0.7;

export interface Scored extends Indexed {
  readonly score: number;
}

export interface Opened extends Scored {
  readonly passages: readonly Passage[];
}

export class Ranking {
  /** How rare each of the question's terms is. A rare one counts for more. */
  readonly rarities: ReadonlyMap<string, number>;
  /** The sessions that have any term, the best first. With no term to ask for, all of them, the newest first. */
  readonly byTerms: readonly Scored[];
  readonly #question: Question;
  readonly #meanLength: number;

  constructor(sessions: readonly Indexed[], question: Question) {
    this.#question = question;
    this.#meanLength = sessions.reduce((sum, { entry }) => sum + entry.length, 0) / sessions.length;
    const scored = sessions.map(({ subject, entry }) => ({ subject, entry, score: 0 }));
    const rarities = new Map<string, number>();
    for (const term of question.terms) {
      const hash = hashOfTerm(term);
      const weights = sessions.map(({ entry }) => weightOf(entry, hash));
      const rarity = rarityOf(weights);
      rarities.set(term, rarity);
      this.#add(scored, weights, rarity);
    }
    this.rarities = rarities;
    this.byTerms = scored.filter(({ score }) => score > 0 || question.terms.length === 0).sort(bestFirst);
  }

  withPairs(sessions: readonly Opened[]): Opened[] {
    const scored = sessions.map((session) => ({ ...session }));
    for (const pair of this.#question.pairs) {
      const sought = spelled(...pair);
      const weights = sessions.map(({ passages }) => weightIn(passages, sought));
      this.#add(scored, weights, PAIR_WORTH * rarityOf(weights));
    }
    return scored.sort(bestFirst);
  }

  #add(sessions: (Indexed & { score: number })[], weights: readonly number[], worth: number): void {
    sessions.forEach((session, index) => {
      const weight = weights[index];
      if (!weight) return;
      const dilution = 1 - LENGTH_PENALTY + (LENGTH_PENALTY * session.entry.length) / this.#meanLength;
      session.score += (worth * weight) / (weight + HALF_SATURATION * dilution);
    });
  }
}

/** `weights` has the term's weight in each session. The fewer sessions have the term, the more it counts. */
function rarityOf(weights: readonly number[]): number {
  const holders = weights.filter((weight) => weight > 0).length;
  return Math.log(1 + (weights.length - holders + 0.5) / (holders + 0.5));
}

function weightIn(passages: readonly Passage[], sought: string): number {
  return passages.reduce((sum, { kind, terms }) => (terms.includes(sought) ? sum + WEIGHT_OF_KIND[kind] : sum), 0);
}

function bestFirst(one: Scored, other: Scored): number {
  return other.score - one.score || other.subject.activeAt - one.subject.activeAt;
}
