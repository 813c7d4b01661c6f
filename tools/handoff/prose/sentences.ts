// Where prose can be cut without leaving a scrap of a word or a sentence.
import { keepEnd, keepStart } from '../../lib/text/budget.ts';

/** The dot of "e.g." or of a list's number ends no sentence. */
const SENTENCE_END = /(?<=[.!?])(?=\s)(?<!\b(?:e\.g|i\.e|vs|cf)\.)(?<!(?:^|\n) {0,8}\d{1,2}\.)|(?<=[\n。！？])/;

/** Joined again, the sentences give the whole text. */
export function sentencesOf(text: string): string[] {
  return text.split(SENTENCE_END);
}

/** The same one at a time, for a text that may have millions. */
export function* eachSentenceOf(text: string): Generator<string> {
  let from = 0;
  for (const { index } of text.matchAll(new RegExp(SENTENCE_END, 'g'))) {
    yield text.slice(from, index);
    from = index;
  }
  if (from < text.length) yield text.slice(from);
}

/** The leading sentences that fit. */
export function firstSentences(text: string, maxBytes: number): string {
  const { length } = keepStart(text, maxBytes).text;
  if (length === text.length) return text;
  // One more character shows whether the last sentence is whole.
  const sentences = sentencesOf(text.slice(0, length + 1));
  return sentences.slice(0, -1).join('');
}

/** A start that fits. It ends with a sentence, or else a word, unless that would lose more than half of it. */
export function openingOf(text: string, maxBytes: number): string {
  const start = keepStart(text, maxBytes).text;
  const choices = [firstSentences(text, maxBytes), start.slice(0, start.lastIndexOf(' ') + 1)];
  return choices.find(({ length }) => length > start.length / 2) ?? start;
}

/** An end that fits. It begins with a sentence, or else a word, unless that would lose more than half of it. */
export function closingOf(text: string, maxBytes: number): string {
  const end = keepEnd(text, maxBytes).text;
  if (end === text) return text;
  const starts = [sentencesOf(end)[0]?.length ?? 0, end.indexOf(' ')];
  return end.slice(starts.find((start) => start >= 0 && start < end.length / 2));
}
