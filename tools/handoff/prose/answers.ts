// The user's words that mean little alone, and the part of the agent's reply that they answer.
import type { Block } from './blocks.ts';
import { excerpt, type Worth } from './excerpt.ts';

const BARE_LENGTH = 25;
const SHORT_LENGTH = 60;
const MAX_POINTING_LENGTH = 120;
const MAX_LEANING_LENGTH = 300;
const CLOSING_LENGTH = 600;

const GOES_ON =
  'continue|continua|go on|go ahead|carry on|keep going|proceed|resume|try again|retry|again|next|weiter|继续|繼續|続けて|계속';
const FILLER =
  'ok(?:ay)?|k|yes|yeah|yep|y|sure|alright|right|good|great|cool|nice|perfect|please|pls|sorry|thanks|thank you|now|then|and|just|you can|it|working|where you left off';
const NUDGE = new RegExp(String.raw`^(?:(?:${GOES_ON}|${FILLER})(?:[\s,.!。]+|$))+$`, 'i');
const ASSENT =
  /^\W*(?:(?:ok(?:ay)?|sorry|hmm+|ah)\W+)?(?:y(?:es|eah|ea|ep|up)?|sure|no(?:pe)?|nah|agreed?|correct|exactly|fair|sounds good|lgtm|approved?|both|neither|go (?:ahead|on|for|with)|continue|proceed|ja|oui|s[ií]m?|nein|да|нет)(?![\w'’])|^(?:好|是|对|對|可以|はい)/i;
const POINTS_BACK =
  /\b(?:(?:do|try|fix|address|implement|apply|add|make|use|remove|resolve) (?:it|that|this|them|those|these|both|all|so|the (?:same|rest|fix(?:es)?|changes?))|(?:all|both|each|any) of (?:them|those|these)|the (?:first|second|third|last|former|latter|other)(?: one| two| option|\W*$)|your (?:suggestion|proposal|plan|recommendation)s?|as (?:you )?(?:suggested|proposed))\b/i;
/** `B`, `1+2`, `q6)`, `option 5`, `#3`. A capital `I` or an `A` that opens a sentence is a word. */
const LABEL =
  /(?<![\w.'’/:-])(?:(?:[Oo]ption|[Qq]|#) ?(\d{1,2}|[A-Ha-h])|(\d{1,2})|([B-H]|A(?! [a-z]{3}))|([a-h])(?=\)|$))(?![\w'’/%-]|\.\d)/g;
const BEFORE_A_LABEL = /(?:^|[\n,.+&;] ?|\b(?:do|fix|for|and|or|with|but|not|ignore|skip|on|re|just|only) )$/i;
const PROPOSES =
  /\?|？|\b(?:want me to|would you like|shall I|should I|let me know|if you (?:want|like|prefer)|I can|I(?:['’]d| would) (?:go|suggest|recommend)|I (?:suggest|recommend|propose)|next step)\b/i;

/** Words such as "continue" and "ok, go on", which ask for nothing new. */
export function isNudge(text: string): boolean {
  return text.length <= SHORT_LENGTH && NUDGE.test(text.trim());
}

/** Whether a request can only be understood together with what came before it. */
export function leansOnWhatCameBefore(text: string): boolean {
  return isNudge(text) || (text.length <= MAX_LEANING_LENGTH && ASSENT.test(text)) || pointsBack(text);
}

/** The question, proposal or list in the reply that these words answer, if they answer one. */
export function questionAnswered(answer: string, reply: string, maxBytes: number): string | undefined {
  const labels = labelsIn(answer);
  const picksFromAList = labels.size > 0 && reply.split('\n').some((line) => labels.has(labelOf(line) ?? ''));
  const asks = PROPOSES.test(reply.slice(-CLOSING_LENGTH));
  const leans = leansOnWhatCameBefore(answer);
  const isShortAnswer = asks && answer.length <= SHORT_LENGTH && !answer.includes('?');
  const meansAList = pointsBack(answer) && /^\W{0,4}(?:\d+[.)]|[-*|]) /m.test(reply);
  if (!(picksFromAList || isShortAnswer || (leans && asks) || meansAList)) return undefined;
  return excerpt(
    reply,
    maxBytes,
    worthTo(answer, () => 0),
  );
}

/** `usual` gives the worth, of at most 1, of a block that has nothing to do with the answer. */
export function worthTo(answer: string, usual: Worth): Worth {
  const labels = labelsIn(answer);
  const isPicked = (block: Block | undefined): boolean => labels.has(labelOf(block?.text ?? '') ?? '');
  const wantsTheList = pointsBack(answer) || labels.size > 0;
  return (block, index, blocks) => {
    const fromTheEnd = blocks.length - 1 - index;
    // Of two items with one number, the nearer to the question is likelier to be meant.
    const nearness = 1 / (fromTheEnd + 2);
    if (block.type === 'code') return usual(block, index, blocks);
    if (isPicked(block)) return 6 + nearness;
    if (PROPOSES.test(block.text) && (fromTheEnd < 4 || block.text.includes('?')))
      return (fromTheEnd < 4 ? 7 : 3) + nearness;
    if (isPicked(block.heading)) return 5;
    if (fromTheEnd < 2 && block.type !== 'heading') return 4;
    return wantsTheList && block.type === 'item' ? 2 : usual(block, index, blocks);
  };
}

/** A longer message, or a question, says for itself what "this" is. */
function pointsBack(text: string): boolean {
  return (
    text.length <= MAX_POINTING_LENGTH && POINTS_BACK.test(text) && (text.length <= SHORT_LENGTH || !text.includes('?'))
  );
}

function labelsIn(answer: string): Set<string> {
  const found = [...answer.matchAll(LABEL)].filter(({ index, 0: written }) => {
    const before = answer.slice(Math.max(0, index - 12), index);
    if (answer.length <= BARE_LENGTH) return true;
    // A long message answers by number only at the start of its lines.
    if (answer.length > MAX_LEANING_LENGTH)
      return /(?:^|\n)$/.test(before) && (/^q/i.test(written) || answer[index + written.length] === ')');
    return /^(?:option|q|#)/i.test(written) || BEFORE_A_LABEL.test(before);
  });
  return new Set(found.map(([, ...groups]) => groups.find(Boolean)?.toLowerCase() ?? ''));
}

/** Of `2. Cache it`, `### Option B: …`, `**Q6** …` or `| 3 | … |`. */
function labelOf(line: string): string | undefined {
  const label =
    /^\W{0,8}(?:(?:Option|Question|Issue|Finding|Q) ?#?(\d{1,2}|[A-H])\b|(\d{1,2}|[A-H])(?:[.):]|\*\*| [|—-]))/i.exec(
      line,
    );
  return (label?.[1] ?? label?.[2])?.toLowerCase();
}
