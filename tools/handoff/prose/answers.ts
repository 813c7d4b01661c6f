// The part of the agent's reply that the user's words answer.
import { excerpt, type Worth } from './excerpt.ts';
import { isPicked, labelsIn } from './labels.ts';
import { leansOnWhatCameBefore, pointsBack, reportsBack, SHORT_LENGTH } from './leaning.ts';

const BARE_LENGTH = 30;
const WHOLE_REPLY_LENGTH = 300;
const CLOSING_LENGTH = 600;
const CLOSING_BLOCKS = 4;
const WORTH = { closingQuestion: 7, picked: 6, underPicked: 5, closing: 4, earlierQuestion: 3, listed: 2 } as const;

const PROPOSES =
  /\?|？|\b(?:want me to|would you like|shall I|should I|let me know|if you (?:want|like|prefer)|I can|I(?:['’]d| would) (?:go|suggest|recommend)|I (?:suggest|recommend|propose)|next step)\b/i;
/** A question that proposes nothing, so that what follows it is a new request. */
const OPEN_OFFER =
  /\b(?:(?:how|what) can I (?:help|do|assist)|(?:let me know if|is there|anything) [^.?\n]{0,30}\belse|what would you like (?:me )?to (?:do|work on))\b[^.?\n]{0,60}[.?]\s*$/i;
const LIST_LINE = /^\W{0,4}(?:\d+[.)]|[-*|]) /m;

/** The question, proposal or list in the reply that these words answer, if they answer one. */
export function questionAnswered(answer: string, reply: string, maxBytes: number): string | undefined {
  if (!answers(answer, reply)) return undefined;
  if (reply.length <= WHOLE_REPLY_LENGTH) return reply;
  const worth = worthTo(answer, () => 0);
  return excerpt(reply, maxBytes, worth);
}

/** The items of a list that these words pick by their labels, if the reply has them all. */
export function itemsPicked(labels: ReadonlySet<string>, reply: string, maxBytes: number): string | undefined {
  const lines = reply.split('\n');
  const hasThemAll = [...labels].every((label) => lines.some((line) => isPicked(line, new Set([label]))));
  if (!hasThemAll) return undefined;
  return excerpt(reply, maxBytes, ({ text, heading }) => {
    if (isPicked(text, labels)) return WORTH.picked;
    return isPicked(heading?.text ?? '', labels) ? WORTH.underPicked : 0;
  });
}

/** Ranks the blocks of a reply by how much the answer refers to them. `usual` ranks the other blocks, from 0 to 1. */
export function worthTo(answer: string, usual: Worth): Worth {
  const labels = labelsIn(answer);
  const wantsTheList = pointsBack(answer) || labels.size > 0;
  return (block, index, blocks) => {
    const { type, text, heading } = block;
    const fromTheEnd = blocks.length - 1 - index;
    // Of two items with one number, the nearer to the question is likelier to be meant.
    const nearness = 1 / (fromTheEnd + 2);
    if (type === 'code') return usual(block, index, blocks);
    if (isPicked(text, labels)) return WORTH.picked + nearness;
    if (fromTheEnd < CLOSING_BLOCKS && PROPOSES.test(text)) return WORTH.closingQuestion + nearness;
    if (text.includes('?')) return WORTH.earlierQuestion + nearness;
    if (isPicked(heading?.text ?? '', labels)) return WORTH.underPicked;
    if (fromTheEnd < 2 && type !== 'heading') return WORTH.closing;
    return wantsTheList && type === 'item' ? WORTH.listed : usual(block, index, blocks);
  };
}

function answers(answer: string, reply: string): boolean {
  const labels = labelsIn(answer);
  if (labels.size > 0 && reply.split('\n').some((line) => isPicked(line, labels))) return true;
  if (reportsBack(answer)) return true;
  if (pointsBack(answer) && (answer.length <= BARE_LENGTH || LIST_LINE.test(reply))) return true;
  const closing = reply.slice(-CLOSING_LENGTH);
  if (leansOnWhatCameBefore(answer)) return PROPOSES.test(closing);
  const isShortStatement = answer.length <= SHORT_LENGTH && !answer.includes('?');
  return isShortStatement && PROPOSES.test(closing.replace(OPEN_OFFER, ''));
}
