// What the agent, its sub-agents and its harness's model wrote. It is quoted as claims.
import { inlineCode } from '../../lib/text/markdown.ts';
import { count } from '../../lib/text/wording.ts';
import type { Finding, Payload, Plan, Reply, SubagentReport, UserWords } from '../payload.ts';
import { excerpt, type Worth } from '../prose/excerpt.ts';
import { statesAFinding, worthInLastReply, worthInReply } from '../prose/findings.ts';
import { worthInPlan } from '../prose/plan.ts';
import { cutSummary } from '../prose/summary.ts';
import { capped, type Item, line, lineItem, quoteItem, type Shorten } from './item.ts';
import { firstIn, type Layout } from './sections.ts';
import { placeOf, requestsAfter } from './words-in-order.ts';

export const REPLY_NOUN = 'agent message';
/** After so many further requests a plan has been carried out or left behind. */
const PLAN_LIFE_IN_REQUESTS = 3;
const OLD_PLAN_BYTES = 2000;
const RECENT_FINDINGS = 4;
/** A sub-agent's pointer follows its report within so many turns. */
const TURNS_TO_ITS_REPORT = 2;

export interface ClaimItems {
  readonly lastReply: Item[];
  readonly planInHand: Item[];
  readonly oldPlan: Item[];
  /** The most useful first: the latest few, then those that name a cause or a dead end, then the rest. */
  readonly findings: Item[];
  readonly summary: Item[];
}

export function claimItems(payload: Payload, words: readonly UserWords[], layout: Layout): ClaimItems {
  const { plans, lastMessages, summary } = payload;
  const last = lastMessages.at(-1);
  const isInHand = (plan: Plan): boolean => plan === plans.at(-1) && requestsSince(plan, words) < PLAN_LIFE_IN_REQUESTS;
  const summaryPlace = { section: 'summary', noun: 'summary', seq: summary?.seq ?? 0, quotes: 'other' } as const;
  return {
    lastReply: last ? [lastReplyItem(last, words, layout)] : [],
    planInHand: plans.filter(isInHand).map((plan) => planItem(plan, words)),
    oldPlan: plans.filter((plan) => !isInHand(plan)).map((plan) => capped(planItem(plan, words), OLD_PLAN_BYTES)),
    findings: findingItems(payload, words, layout),
    summary: summary
      ? [quoteItem(summaryPlace, `#${summary.seq}${ago(requestsAfter(words, summary.seq))}:`, summary.text, cutSummary)]
      : [],
  };
}

function by(worth: Worth): Shorten {
  return (text, maxBytes) => excerpt(text, maxBytes, worth);
}

function lastReplyItem({ seq, text, callsAfter }: Reply, words: readonly UserWords[], layout: Layout): Item {
  const place = { section: firstIn(layout, 'lastReply', 'exchanges'), noun: REPLY_NOUN, seq, quotes: 'other' } as const;
  const outdated = callsAfter > 0 ? `; ${count(callsAfter, 'tool call')} followed, so this may be done already` : '';
  return quoteItem(
    place,
    `#${seq}, the agent's last words${answering(seq, words)}${outdated}:`,
    text,
    by(worthInLastReply),
  );
}

function planItem(plan: Plan, words: readonly UserWords[]): Item {
  const { seq, text, file, approvedSeq, from } = plan;
  const requests = requestsSince(plan, words);
  const label = [
    from === undefined ? `#${seq}` : 'From the session before',
    approvedSeq === null
      ? 'proposed by the agent and not approved'
      : `approved by the user${approvedSeq === seq || from ? '' : ` at #${approvedSeq}`}`,
    file !== null && `kept in ${inlineCode(line(file))}`,
  ]
    .filter(Boolean)
    .join(', ');
  const place = { section: 'plan', noun: 'plan', seq } as const;
  return text === ''
    ? lineItem(place, `${label}${ago(requests)}.`)
    : quoteItem(place, `${label}${ago(requests)}:`, text, by(worthInPlan));
}

function ago(requests: number): string {
  return requests > 0 ? `, ${count(requests, 'request')} ago` : '';
}

function requestsSince({ approvedSeq, seq, from }: Plan, words: readonly UserWords[]): number {
  return requestsAfter(words, from === undefined ? (approvedSeq ?? seq) : 0);
}

function findingItems(
  { findings, subagents, lastMessages }: Payload,
  words: readonly UserWords[],
  layout: Layout,
): Item[] {
  const hasReport = ({ seq }: SubagentReport): boolean =>
    findings.some(
      (finding) => finding.kind === 'report' && finding.seq <= seq && finding.seq >= seq - TURNS_TO_ITS_REPORT,
    );
  const quotedElsewhere = new Set([
    lastMessages.at(-1)?.seq,
    ...words.map(({ asked, from }) => (from ? undefined : asked?.seq)),
  ]);
  const newestFirst = findings.filter(({ seq }) => !quotedElsewhere.has(seq)).reverse();
  const rank = (finding: Finding, index: number): number =>
    index < RECENT_FINDINGS ? 2 : statesAFinding(finding.text) ? 1 : 0;
  return [
    ...newestFirst
      .map((finding, index) => ({ item: findingItem(finding, words, layout), rank: rank(finding, index) }))
      .sort((one, other) => other.rank - one.rank)
      .map(({ item }) => item),
    ...subagents
      .filter((subagent) => !hasReport(subagent))
      .map(subagentItem)
      .reverse(),
  ];
}

function findingItem({ seq, kind, task, text }: Finding, words: readonly UserWords[], layout: Layout): Item {
  if (kind === 'report') {
    const label = `#${seq}, a sub-agent's report${task === null ? '' : ` on "${line(task)}"`}:`;
    return quoteItem(
      { section: 'subagents', noun: 'sub-agent report', seq, quotes: 'other' },
      label,
      text,
      by(worthInReply),
    );
  }
  const place = { section: firstIn(layout, 'findings', 'exchanges'), noun: REPLY_NOUN, seq, quotes: 'other' } as const;
  const label = `#${seq}, the agent${kind === 'remark' ? ', while at work' : answering(seq, words)}:`;
  return quoteItem(place, label, text, by(worthInReply));
}

/** The user's side of each exchange is quoted elsewhere, so it is only cited. */
function answering(seq: number, words: readonly UserWords[]): string {
  const asked = words.findLast((said) => said.from === undefined && placeOf(said) < seq);
  return asked ? `, after the user's #${asked.seq}` : '';
}

function subagentItem({ seq, id, prompt, finalText }: SubagentReport): Item {
  const task = prompt === null ? '' : ` was asked: "${line(prompt)}"`;
  const answer = finalText === null ? ' It left no answer.' : ` It answered: "${line(finalText)}"`;
  const text =
    prompt === null && finalText === null ? ' gave no report, and its log could not be read.' : `${task}${answer}`;
  return lineItem({ section: 'subagents', noun: 'sub-agent', seq }, `- ${inlineCode(line(id))} (#${seq})${text}\n`);
}
