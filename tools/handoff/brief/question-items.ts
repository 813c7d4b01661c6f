// The agent's question, which stands before the user's answer to it.
import type { Said, UserWords } from '../payload.ts';
import { worthTo } from '../prose/answers.ts';
import { shortenBy, type Worth } from '../prose/excerpt.ts';
import { MAX_WORTH_IN_REPLY, worthInReply } from '../prose/findings.ts';
import { type Item, type Place, quoteItem, REPLY_NOUN } from './item.ts';
import { cite, placeOf } from './words-in-order.ts';

const worthAsBackground: Worth = (...block) => worthInReply(...block) / MAX_WORTH_IN_REPLY;

export function questionItem(question: Said, { text, from }: UserWords, answer: Item): Item {
  const { seq } = question;
  const place: Place = { section: answer.section, noun: REPLY_NOUN, seq, quotes: answer.quotes && 'other' };
  const label = `The agent had said (${cite({ seq, from })}):`;
  return { ...quoteItem(place, label, question.text, shortenBy(worthTo(text, worthAsBackground))), needs: answer };
}

/** For each answer that came right after its question, the turn of that question. The whole reply is quoted there. */
export function directAnswers(words: readonly UserWords[]): Map<number, number> {
  const own = words.filter(({ from }) => from === undefined);
  const questions = new Map<number, number>();
  for (const [index, { seq, asked }] of own.entries()) {
    const before = own[index - 1];
    if (asked && (before === undefined || placeOf(before) < asked.seq)) questions.set(seq, asked.seq);
  }
  return questions;
}
