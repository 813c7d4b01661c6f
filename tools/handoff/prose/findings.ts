// What in an agent's reply a successor would want: causes, decisions and dead ends, before lists of what was changed.
import type { Worth } from './excerpt.ts';

const CAUSE =
  "root cause|caused by|the (?:real |actual |main )?(?:cause|culprit|problem|issue|bug|reason)s? (?:is|was|are|here)|turns out|found (?:it|the (?:bug|cause|issue|problem))|that['’]s why|this (?:is why|explains)";
const DEAD_END = String.raw`dead end|ruled out|(?:did|does|wo|would|will)(?: not|n['’]t) (?:work|help|fix)|(?:i|we) tried|tried \w+ing|no effect|reverted|not the (?:cause|problem)|false positive`;
const DECISION = String.raw`decided|(?:i|we) chose|going with|recommend\w*|trade-?off|deliberately|on purpose|intentional\w*|by design`;
const STILL_OPEN =
  "remain(?:s|ing)|not yet|still (?:needs?|fails?|failing|open|to)|next steps?|follow-?ups?|blocked|blocker|caveat|pre-existing|could(?: not|n['’]t)|did(?: not|n['’]t) (?:run|test)";

const FINDING = new RegExp(String.raw`\b(?:${CAUSE}|${DEAD_END})\b`, 'i');
const WORTH_KNOWING = new RegExp(String.raw`\b(?:${DECISION}|${STILL_OPEN}|because|critical|bug)\b`, 'i');
const CONCLUDES = /^\W{0,8}(?:\d\. )?(?:final |overall )?(?:verdict|conclusions?|bottom line|tl;?dr|assessment)\b/i;
/** A shorter first block only greets or announces. */
const MIN_OPENING_LENGTH = 60;

/** Whether it names a cause or a dead end. */
export function statesAFinding(text: string): boolean {
  return FINDING.test(text);
}

export const MAX_WORTH_IN_REPLY = 5;

export const worthInReply: Worth = ({ type, text, heading }, index, blocks) => {
  if (type === 'code') return 0.5;
  if (CONCLUDES.test(text) || CONCLUDES.test(heading?.text ?? '')) return MAX_WORTH_IN_REPLY;
  if (type === 'heading') return 0.4;
  const told = `${heading?.text ?? ''}\n${text}`;
  if (FINDING.test(told)) return MAX_WORTH_IN_REPLY;
  if (index === 0 && text.length > MIN_OPENING_LENGTH) return 4;
  if (WORTH_KNOWING.test(told)) return 3;
  if (index < blocks.length - 1) return 1;
  // A closing question was answered or passed over long ago.
  return text.trimEnd().endsWith('?') ? 0.6 : 2;
};

/** The last reply closes with what the agent meant to do next. */
export const worthInLastReply: Worth = (block, index, blocks) =>
  index === blocks.length - 1 && block.type !== 'code' ? MAX_WORTH_IN_REPLY + 1 : worthInReply(block, index, blocks);
