// What the agent and its sub-agents wrote. It is quoted as claims.
import { count } from '../../lib/text/wording.ts';
import type { Finding, Payload, Reply, UserWords } from '../payload.ts';
import { shortenBy } from '../prose/excerpt.ts';
import { statesAFinding, worthInLastReply, worthInReply } from '../prose/findings.ts';
import { type Item, quoteItem, REPLY_NOUN } from './item.ts';
import { withoutPlan } from './plan-items.ts';
import { directAnswers } from './question-items.ts';
import { firstIn, type Layout, type Section } from './sections.ts';
import { reportItem, unreportedItems } from './subagent-items.ts';
import { placeOf, requestsAfter } from './words-in-order.ts';

const RECENT_FINDINGS = 4;
const LAST_REMARKS = 4;

export interface ClaimItems {
  readonly lastReply: Item[];
  /** What the agent said before those last words, in a turn that it did not finish. The newest first. */
  readonly lastRemarks: Item[];
  /** The most useful first: the latest few, then those that name a cause or a dead end, then the rest. */
  readonly findings: Item[];
}

export function claimItems(payload: Payload, words: readonly UserWords[], layout: Layout): ClaimItems {
  const last = payload.lastMessages.at(-1);
  const questions = new Set(directAnswers(words).values());
  const quotedElsewhere = new Set([last?.seq, ...questions]);
  const newestFirst = payload.findings
    .filter(({ seq, text }) => !quotedElsewhere.has(seq) && withoutPlan(text, payload, layout) === text)
    .reverse();
  const remarks = lastRemarks(newestFirst, payload, words);
  const findings = byWorth(newestFirst.filter((finding) => !remarks.includes(finding)));
  const [atTheEnd, amongFindings] = [
    firstIn(layout, 'lastReply', 'exchanges'),
    firstIn(layout, 'findings', 'exchanges'),
  ];
  return {
    lastReply:
      last && !questions.has(last.seq)
        ? [lastReplyItem({ ...last, text: withoutPlan(last.text, payload, layout) }, words, atTheEnd)]
        : [],
    lastRemarks: remarks.map((remark) => findingItem(remark, words, atTheEnd)),
    findings: [...findings.map((finding) => findingItem(finding, words, amongFindings)), ...unreportedItems(payload)],
  };
}

function lastRemarks(newestFirst: readonly Finding[], { ending }: Payload, words: readonly UserWords[]): Finding[] {
  if (ending === 'finished') return [];
  const remarks = newestFirst.filter(({ kind }) => kind === 'remark').slice(0, LAST_REMARKS);
  return remarks.filter(({ seq }) => requestsAfter(words, seq) === 0);
}

function byWorth(newestFirst: readonly Finding[]): Finding[] {
  const older = newestFirst.slice(RECENT_FINDINGS);
  const causes = older.filter(({ text }) => statesAFinding(text));
  return [...new Set([...newestFirst.slice(0, RECENT_FINDINGS), ...causes, ...older])];
}

function lastReplyItem({ seq, text, callsAfter }: Reply, words: readonly UserWords[], section: Section): Item {
  // "All done" must not be taken for the answer to a request that came after it.
  const when = requestsAfter(words, seq) > 0 ? ', from before the latest request' : afterTheUsers(seq, words);
  const outdated = callsAfter > 0 ? `; ${count(callsAfter, 'tool call')} followed, so this may be done already` : '';
  const label = `#${seq}, the agent's last words${when}${outdated}:`;
  return quoteItem({ section, noun: REPLY_NOUN, seq, quotes: 'other' }, label, text, shortenBy(worthInLastReply));
}

function findingItem(finding: Finding, words: readonly UserWords[], section: Section): Item {
  const { seq, kind, text } = finding;
  if (kind === 'report') return reportItem(finding);
  const label = `#${seq}, the agent${kind === 'remark' ? ', while at work' : afterTheUsers(seq, words)}:`;
  return quoteItem({ section, noun: REPLY_NOUN, seq, quotes: 'other' }, label, text, shortenBy(worthInReply));
}

/** Names the request that a reply answers by its number alone, since the request is quoted in another section. */
function afterTheUsers(seq: number, words: readonly UserWords[]): string {
  const request = words.findLast((said) => said.from === undefined && placeOf(said) < seq);
  return request ? `, after the user's #${request.seq}` : '';
}
