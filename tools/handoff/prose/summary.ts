// A model's summary of earlier turns, cut by section. The headings are those that the harnesses ask their models for.
import { type Shorten, shortenBy, type Worth } from './excerpt.ts';

const WORTH_BY_HEADING: readonly (readonly [RegExp, number])[] = [
  [/pending|next.steps?|current.(?:work|task|state)|in.progress|remaining|still|to.?do|blocked|task.state/i, 6],
  [/errors?\b/i, 5],
  [/problem|discover|decision|details|knowledge|constraint|preference|instruction|critical/i, 4],
  [/request|intent|goal|overview/i, 3],
  [/user.messages|history/i, 0.5],
];
const USUAL_WORTH = 2;
/** What follows the model's notes to itself. */
const START_OF_SUMMARY = /^(?:Summary:|<summary>)\s*$/m;
const STOCK_TEXT = /^(?:This session is being continued|Please continue the conversation|If you need specific details)/;

export const shortenSummary: Shorten = (text) => {
  const start = /^(?:Analysis:|<analysis>)/m.test(text) ? (START_OF_SUMMARY.exec(text)?.index ?? 0) : 0;
  let sectionWorth = USUAL_WORTH;
  const worthOf: Worth = ({ type, text: words, from }) => {
    if (from < start || STOCK_TEXT.test(words)) return 0;
    if (type === 'code') return 1;
    if (type !== 'heading') return sectionWorth;
    // A heading in bold or of the third level only divides the section that it stands in.
    const usual = /^(?:\*\*|###)/.test(words) ? sectionWorth : USUAL_WORTH;
    sectionWorth = WORTH_BY_HEADING.find(([heading]) => heading.test(words))?.[1] ?? usual;
    return words.includes('</') ? sectionWorth : 0.1;
  };
  return shortenBy(worthOf)(text);
};
