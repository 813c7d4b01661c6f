import { KitError } from '../../lib/errors/errors.ts';
import { withCommas } from '../../lib/text/wording.ts';
import { isLoneCharacter, termsOf } from './terms.ts';

const MAX_LENGTH = 2000;
const QUOTED = /["“„「]([^"“”„「」]+)["”“」]/g;
/** They are in nearly every English session, so alone they make no match. Beside another word they still count. */
const FILLERS = new Set(
  termsOf(`a an and are as at be but by did do for from had has have how i if in into is it its me my of on or our so
that the their then there this to too us was we were what when where which who why with you your`).inOrder,
);

export interface Question {
  /** A session matches if it has any of these. */
  readonly terms: readonly string[];
  /** The neighbouring terms. A session that has them side by side ranks higher. */
  readonly pairs: readonly (readonly [string, string])[];
  /** What was written in quotation marks, as terms. A session must have them all. */
  readonly phrases: readonly (readonly string[])[];
}

export function parseQuestion(text: string): Question {
  if (text.length > MAX_LENGTH)
    throw new KitError('usage', `The words are longer than ${withCommas(MAX_LENGTH)} characters. Give fewer.`);
  const { inOrder, aliases } = termsOf(text);
  const all = [...new Set([...inOrder, ...aliases.filter((alias) => !isLoneCharacter(alias))])];
  const telling = all.filter((term) => !FILLERS.has(term));
  const phrases = Array.from(text.matchAll(QUOTED), ([, quoted = '']) => termsOf(quoted).inOrder);
  return {
    terms: telling.length > 0 ? telling : all,
    pairs: inOrder.slice(1).map((second, index) => [inOrder[index] ?? '', second]),
    phrases: phrases.filter((phrase) => phrase.length > 0),
  };
}
