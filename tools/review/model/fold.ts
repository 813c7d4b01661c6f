// A review's state is this pure fold over its events. Whether an event may happen is for the rules to say.
import type { FindingInput, ReviewEvent } from './events.ts';
import type { Finding, Review, Verdict } from './review.ts';
import { namesAfter } from './title.ts';

type Event<Type> = Extract<ReviewEvent, { type: Type }>;

/** `undefined` unless the first event starts a review. */
export function foldEvents([first, ...later]: readonly ReviewEvent[]): Review | undefined {
  return first?.type === 'started' ? later.reduce(applyEvent, begin(first)) : undefined;
}

export function begin({ terms, submission, actor, at }: Event<'started'>): Review {
  return {
    ...terms,
    developer: actor,
    createdAt: at,
    updatedAt: at,
    status: 'awaiting_qa',
    closed: false,
    feedbackSent: false,
    earlierRounds: [],
    current: { ...submission, author: actor, openedAt: at },
    findings: [],
    notes: [],
    deliveries: [],
    checkouts: [],
    repairs: [],
  };
}

export function applyEvent(review: Review, event: ReviewEvent): Review {
  return { ...review, ...changesOf(review, event), updatedAt: event.at };
}

function changesOf(review: Review, event: ReviewEvent): Partial<Review> {
  const { actor, at } = event;
  const { round } = review.current;
  switch (event.type) {
    case 'started':
      return {};
    case 'revised':
      return revise(review, event);
    case 'claimed': {
      const { checkout, expiresAt } = event;
      return {
        claim: { reviewer: actor, checkout, claimedAt: at, expiresAt },
        checkouts: [...review.checkouts, checkout],
      };
    }
    case 'released':
      return { claim: undefined };
    case 'passed':
      return pass(review, event);
    case 'failed':
      return fail(review, event);
    case 'waived': {
      const waive = (finding: Finding): Finding =>
        finding.id === event.finding ? { ...finding, status: 'waived', waiver: event.note } : finding;
      return { findings: review.findings.map(waive) };
    }
    case 'noted':
      return { notes: [...review.notes, { scope: event.scope, text: event.text, actor, at, round }] };
    case 'feedback_sent':
      return { feedbackSent: true };
    case 'delivered':
      return { deliveries: [...review.deliveries, { to: event.to, round, at, process: event.process }] };
    case 'answered':
      return answer(review, event);
    case 'completed':
      return { status: 'completed', completedTree: event.tree };
    case 'closed':
      return { closed: true, claim: undefined };
    case 'reopened':
      return { closed: false };
    case 'repaired':
      return { repairs: [...review.repairs, { ...event.repair, actor, at }] };
  }
}

function revise(review: Review, { submission, actor, at }: Event<'revised'>): Partial<Review> {
  const address = (finding: Finding): Finding => {
    const resolution = submission.resolutions.find((resolved) => resolved.finding === finding.id);
    return resolution && finding.status === 'open'
      ? { ...finding, status: 'addressed', resolution: resolution.note ?? finding.resolution }
      : finding;
  };
  return {
    ...namesAfter(review, submission.movedTo),
    status: 'awaiting_qa',
    feedbackSent: false,
    earlierRounds: [...review.earlierRounds, review.current],
    current: { ...submission, author: actor, openedAt: at },
    findings: review.findings.map(address),
  };
}

function pass(review: Review, event: Event<'passed'>): Partial<Review> {
  const verify = (finding: Finding): Finding =>
    finding.status === 'addressed' ? { ...finding, status: 'verified' } : finding;
  return {
    ...judge(review, event, { result: 'pass', criteriaVerified: event.criteriaVerified, findings: [] }),
    status: 'awaiting_documentation',
    findings: review.findings.map(verify),
  };
}

function fail(review: Review, event: Event<'failed'>): Partial<Review> {
  const reopen = (finding: Finding): Finding =>
    event.reopened.includes(finding.id)
      ? { ...finding, status: 'open', timesRaised: finding.timesRaised + 1 }
      : finding;
  const raised = event.findings.map((input): Finding => {
    const earlier = review.findings.filter((finding) => wordingOf(finding) === wordingOf(input));
    const timesRaised = 1 + Math.max(0, ...earlier.map((finding) => finding.timesRaised));
    return { ...input, origin: event.actor, round: review.current.round, status: 'open', timesRaised };
  });
  const findings = [...event.reopened, ...raised.map(({ id }) => id)];
  return {
    ...judge(review, event, { result: 'fail', criteriaVerified: [], findings }),
    status: 'needs_revision',
    findings: [...review.findings.map(reopen), ...raised],
  };
}

function judge(
  { current }: Review,
  { actor, at, notes }: Event<'passed' | 'failed'>,
  outcome: Pick<Verdict, 'result' | 'criteriaVerified' | 'findings'>,
): Partial<Review> {
  const verdict = { ...outcome, reviewer: actor, at, round: current.round, tree: current.tree, notes };
  return { current: { ...current, verdict }, claim: undefined };
}

function answer({ deliveries }: Review, { by, round, ok, text, session }: Event<'answered'>): Partial<Review> {
  const asked = deliveries.findLast((delivery) => delivery.to === by && delivery.round === round);
  return {
    ...(by === 'reviewer' && { reviewerReply: { round, ok, text } }),
    deliveries: deliveries.map((delivery) =>
      delivery === asked ? { ...delivery, answer: { ok, text, session } } : delivery,
    ),
  };
}

/** Lines move between rounds, so the line is no part of what makes a finding the same. */
function wordingOf({ file, expected, actual }: FindingInput): string {
  return [file, expected, actual].join('\0').toLowerCase().replace(/\s+/g, ' ');
}
