import type { Payload, Plan, UserWords } from '../payload.ts';
import { shortenBy } from '../prose/excerpt.ts';
import { worthInPlan } from '../prose/plan.ts';
import { capped, code, type Item, lineItem, quoteItem } from './item.ts';
import type { Layout } from './sections.ts';
import { requestsAfter, requestsAgo } from './words-in-order.ts';

/** After so many further requests a plan has been carried out or left behind. */
const PLAN_LIFE_IN_REQUESTS = 3;
const OLD_PLAN_BYTES = 2000;
const PLAN_CUT = '[…the plan, which stands below…]';

export interface PlanItems {
  readonly planInHand: Item[];
  readonly oldPlan: Item[];
}

export function planItems({ plans }: Payload, words: readonly UserWords[]): PlanItems {
  const isInHand = (plan: Plan): boolean => plan === plans.at(-1) && requestsSince(plan, words) < PLAN_LIFE_IN_REQUESTS;
  return {
    planInHand: plans.filter(isInHand).map((plan) => planItem(plan, words)),
    oldPlan: plans.filter((plan) => !isInHand(plan)).map((plan) => capped(planItem(plan, words), OLD_PLAN_BYTES)),
  };
}

/** A message that holds a plan points to it, so that it is quoted once. */
export function withoutPlan(text: string, { plans }: Payload, layout: Layout): string {
  const plan = plans.find((candidate) => candidate.text !== '' && text.includes(candidate.text));
  return plan && layout('plan') ? text.replace(plan.text, PLAN_CUT) : text;
}

function planItem(plan: Plan, words: readonly UserWords[]): Item {
  const { seq, text, file, from } = plan;
  const origin = from === undefined ? `#${seq}` : 'From the session before';
  const home = file === null ? '' : `, kept in ${code(file)}`;
  const label = `${origin}, ${standingOf(plan)}${home}${requestsAgo(requestsSince(plan, words))}`;
  const place = { section: 'plan', noun: 'plan', seq } as const;
  return text === '' ? lineItem(place, `${label}.`) : quoteItem(place, `${label}:`, text, shortenBy(worthInPlan));
}

function standingOf({ seq, approvedSeq, from }: Plan): string {
  if (approvedSeq === null) return 'proposed by the agent and not approved';
  return approvedSeq === seq || from ? 'approved by the user' : `approved by the user at #${approvedSeq}`;
}

function requestsSince({ approvedSeq, seq, from }: Plan, words: readonly UserWords[]): number {
  return requestsAfter(words, from === undefined ? (approvedSeq ?? seq) : 0);
}
