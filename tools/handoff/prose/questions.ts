// Whether an agent's reply ends the work, or leaves it waiting for the user.
import { type Block, blocksOf } from './blocks.ts';
import { sentencesOf } from './sentences.ts';

const INLINE_CODE_OR_QUOTE = /`[^`\n]*`|"[^"\n]*"|“[^”\n]*”|^>.*$/gm;
const QUESTION = /[?？][*_)\s]*$/;
const NEEDS_AN_ANSWER =
  /\b(?:please (?:confirm|clarify|choose|approve|grant|specify|tell me)|(?:let me know|tell me) (?:which|whether|how you)|I(?:['’]ll)? need (?:you to|your \w+|to know)|(?:waiting for|awaiting) your)\b/i;
const ASKS_FOR_MORE_WORK = /\banything else\b|\bwhat(?:['’]s| is| would you like(?: me)? to do)? next\b/i;
const OFFER =
  /\b(?:want me to|like me to|would you like|do you want|shall I|should I (?:also|commit|push|open)|want (?:a|an|to))\b/i;
const ASKS_LEAVE_TO_GO_ON = /\b(?:proceed|go ahead|continue|keep going|implement|apply|start|begin|which)\b|, or\b/i;

/** An offer of more, such as "Want me to commit it?", is no such wait once there is work to show. */
export function waitsForTheUser(reply: string, hasWorkToShow: boolean): boolean {
  return closingSentences(reply).some((sentence) => {
    if (NEEDS_AN_ANSWER.test(sentence)) return !/^\W*if\b/i.test(sentence);
    if (!QUESTION.test(sentence) || ASKS_FOR_MORE_WORK.test(sentence)) return false;
    return !(hasWorkToShow && OFFER.test(sentence) && !ASKS_LEAVE_TO_GO_ON.test(sentence));
  });
}

/**
 * The last paragraph, and a list after it. A recommendation often follows a question, so the sentence that ends the
 * paragraph before counts too.
 */
function closingSentences(reply: string): string[] {
  const blocks = blocksOf(reply).filter(({ type, text }) => type !== 'code' && !text.startsWith('#'));
  const [last, before] = blocks.filter(({ type }) => type !== 'item').reverse();
  const sentencesIn = ({ text }: Block): string[] => sentencesOf(text.replace(INLINE_CODE_OR_QUOTE, '…').trimEnd());
  const closing = blocks.filter(({ from }) => from >= (last?.from ?? 0)).flatMap(sentencesIn);
  return before?.type === 'paragraph' ? [...sentencesIn(before).slice(-1), ...closing] : closing;
}
