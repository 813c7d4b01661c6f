import { cutMiddle, sizeOf } from '../../lib/text/budget.ts';
import { condense, shortenWords } from '../digest/rules.ts';
import type { Shorten } from './excerpt.ts';

const ANSWER = '\nAnswered: ';
/** The agent's own description of an option, which ends the answer or stands before the next option. */
const DESCRIPTION = / \(offered as: .*?\)(?=, [A-Z.]|$)/gs;
const MAX_SEARCHED_LENGTH = 10_000;
const MIN_QUESTION_BYTES = 80;

/** Shortens an answer to a question tool. The choice itself goes last, after the options' descriptions and the question. */
export const shortenChoice: Shorten = (text) =>
  text.includes(ANSWER) ? (maxBytes) => cutAroundChoice(text, maxBytes) : shortenWords(text);

function cutAroundChoice(text: string, maxBytes: number): string {
  if (sizeOf(text) <= maxBytes) return text;
  const start = text.indexOf(ANSWER);
  const question = text.slice(0, start);
  const choice =
    text.length - start > MAX_SEARCHED_LENGTH ? text.slice(start) : text.slice(start).replace(DESCRIPTION, ' […]');
  const answer = condense(choice, maxBytes - Math.min(sizeOf(question), MIN_QUESTION_BYTES));
  return cutMiddle(question, maxBytes - sizeOf(answer)).text + answer;
}

/** The user's own part of it. */
export function choiceIn(text: string): string {
  return text.slice(text.indexOf(ANSWER) + 1).split(' (offered as: ', 1)[0] ?? '';
}
