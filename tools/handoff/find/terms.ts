// Turns text into terms. Sessions and questions both go through here, so that their terms match.
import { stemOf } from './stem.ts';

/** Scripts that put no space between words, or that join endings on: Thai, Japanese, Chinese and Korean. */
const UNSPACED =
  '\\u0e01-\\u0e4e\\u3005\\u3041-\\u30fa\\u30fc-\\u30fe\\u3400-\\u9fff\\uac00-\\ud7a3\\u{20000}-\\u{3134f}';
const RUN = new RegExp(`([${UNSPACED}]+)|(?:(?![${UNSPACED}])[\\p{L}\\p{M}\\p{N}_])+`, 'gu');
/** The parts of `parseHTTPHeader2` or `max_retries`. */
const PART = /[A-Z]+s?(?![a-z])|[A-Z]?[^A-Z\d_]+|\d+/g;
const ACCENT = /[\u0300-\u036f]/g;
/** Anything longer is data, such as a line of base64. */
const MAX_WORD_LENGTH = 64;
const MAX_REMEMBERED = 100_000;

export interface Terms {
  /** In the order of the text, so that neighbours can be told. */
  readonly inOrder: string[];
  /** Other ways to ask for the same text: an identifier as one word, or one character of a pair. */
  readonly aliases: string[];
}

const remembered = new Map<string, Terms>();

export function termsOf(text: string): Terms {
  const terms: Terms = { inOrder: [], aliases: [] };
  for (const [run, unspaced] of text.normalize('NFKC').matchAll(RUN)) {
    const { inOrder, aliases } = unspaced === undefined ? termsOfWord(run) : termsOfUnspaced(run);
    for (const term of inOrder) terms.inOrder.push(term);
    for (const term of aliases) terms.aliases.push(term);
  }
  return terms;
}

/** A single Chinese or Japanese character occurs in too many words to search for, unless it is the whole question. */
export function isLoneCharacter(alias: string): boolean {
  return [...alias].length === 1;
}

/** Without a dictionary the words are not known, so every two neighbouring characters count as one. */
function termsOfUnspaced(run: string): Terms {
  const characters = [...run];
  if (characters.length === 1) return { inOrder: characters, aliases: [] };
  return { inOrder: characters.slice(1).map((second, index) => `${characters[index]}${second}`), aliases: characters };
}

function termsOfWord(word: string): Terms {
  const known = remembered.get(word);
  if (known) return known;
  const plain = word.length > MAX_WORD_LENGTH ? '' : word.normalize('NFD').replace(ACCENT, '');
  const parts = (plain.match(PART) ?? []).map((part) => part.toLowerCase());
  const terms = { inOrder: parts.map(stemOf), aliases: parts.length > 1 ? [stemOf(parts.join(''))] : [] };
  if (remembered.size < MAX_REMEMBERED) remembered.set(word, terms);
  return terms;
}
