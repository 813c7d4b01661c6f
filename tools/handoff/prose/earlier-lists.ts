// "Now do 2" may pick from a list that the agent gave a few replies ago.
import type { Finding, UserWords } from '../payload.ts';
import { itemsPicked } from './answers.ts';
import { labelsIn } from './labels.ts';

const REPLIES_SEARCHED = 3;
const MAX_ANSWER_LENGTH = 200;
const PICKED_BYTES = 1000;
/** So far from the list, a number is a label only after words such as these. */
const PICKS = /\b(?:do|fix|on|for|re|option|point|item|with) #?(?:\d{1,2}|[A-H])(?:[\s:,+&)]|\.?$)/;

/** The same words, with the items that they pick as their question. */
export function withItemsPicked<Words extends UserWords>(said: Words, findings: readonly Finding[]): Words {
  const { kind, seq, text, asked, from } = said;
  if (kind !== 'prompt' || asked || from || text.length > MAX_ANSWER_LENGTH || !PICKS.test(text)) return said;
  const labels = labelsIn(text);
  if (labels.size === 0) return said;
  const replies = findings.filter((finding) => finding.kind === 'reply' && finding.seq < seq);
  for (const reply of replies.slice(-REPLIES_SEARCHED).reverse()) {
    const items = itemsPicked(labels, reply.text, PICKED_BYTES);
    if (items !== undefined) return { ...said, asked: { seq: reply.seq, text: items } };
  }
  return said;
}
