// What the index keeps of a session: its talk, its commands and the names of the files that it changed.
import { termsOf } from './terms.ts';

/** What a passage counts for. A user's words say best what a session was about, and a changed file's name says more. */
export const WEIGHT_OF_KIND = { title: 3, user: 5, agent: 2, thought: 1, command: 1, edit: 10 } as const;

export type PassageKind = keyof typeof WEIGHT_OF_KIND;

export interface Passage {
  readonly kind: PassageKind;
  /** `null` where the number that a handoff would give its turn is not known. */
  readonly seq: number | null;
  /** Redacted. For an edit, the file's path. */
  readonly text: string;
  /** A line for each line of the text, as in ` read max retr | maxretr `. Each term has a space on both sides. */
  readonly terms: string;
}

export function passageOf(kind: PassageKind, seq: number | null, text: string): Passage {
  return { kind, seq, text, terms: text.split('\n').map(termsOfLine).join('\n') };
}

export function listTerms({ terms }: Passage): string[] {
  return terms.match(/[^\s|]+/g) ?? [];
}

/** How one term, or several side by side, stand in a passage's `terms`. */
export function spelled(...terms: readonly string[]): string {
  return ['', ...terms, ''].join(' ');
}

/** A phrase may go on from one line into the next. */
export function holdsPhrase({ terms }: Passage, phrase: readonly string[]): boolean {
  return terms.replace(/ (?:\|.*)?\n+ /g, ' ').includes(spelled(...phrase));
}

function termsOfLine(line: string): string {
  const { inOrder, aliases } = termsOf(line);
  if (inOrder.length === 0) return '';
  return ` ${[...inOrder, ...(aliases.length > 0 ? ['|', ...new Set(aliases)] : [])].join(' ')} `;
}
