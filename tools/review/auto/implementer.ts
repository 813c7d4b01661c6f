import { findHarness } from '../../harnesses/index.ts';
import { processState } from '../../lib/process/identity.ts';
import { redact } from '../../lib/redaction/redact.ts';
import { ellipsize, keepEnd } from '../../lib/text/budget.ts';
import { oneLine } from '../../lib/text/printable.ts';
import { callingSessions } from '../actor.ts';
import type { Resolution, Route } from '../model/events.ts';
import { openFindings, type Review } from '../model/review.ts';
import { feedbackMessage } from '../report/messages.ts';
import { readReview, type StoredReview } from '../store/read.ts';
import { withPresentTree } from '../store/snapshots.ts';
import type { Acting } from '../store/write.ts';
import { askPeer, type Reply, STOPPED } from './ask-peer.ts';
import { type CarryOptions, lastDelivery, recordDelivery, recordReply, waitForTurn, waitWhile } from './carry.ts';

const MAX_NOTE_CHARS = 1_000;
const MAX_REPLY_END_CHARS = 300;
const DISPUTED = /^\W*disputed\b/i;
/** A list's bullet or number, and Markdown around the id. */
const BEFORE_ID = /^[\W\d_]*$/;
const AFTER_ID = /^[\]*_`]*(?:\s*[:=—–-][*_]*(?=\s)|[:=])?/;

/** The implementer's reply to this round's feedback. The feedback is sent only if it has not arrived before. */
export async function obtainFix(
  acting: Acting,
  stored: StoredReview,
  route: Route,
  options: CarryOptions,
): Promise<Reply> {
  const { home } = acting;
  const { review } = stored;
  const { round } = review.current;
  const earlier = await earlierReply(acting, stored, route, options);
  if (earlier) return earlier;
  await waitForTurn(review, options);
  if (options.signal?.aborted) return STOPPED;

  options.onProgress?.(
    `${review.id} round ${round}: ${route.harness ?? 'the implementer command'} is fixing the findings.`,
  );
  const env = { ...home.env, PWD: review.worktree, HANDOFF_AGENT_ID: review.developer };
  const question = {
    surroundings: { cwd: review.worktree, env, platform: home.platform },
    access: 'write',
    prompt: feedbackMessage(home, review, 'loop'),
  } as const;
  const controls = {
    signal: options.signal,
    onStart: (pid?: number) => recordDelivery(acting, 'implementer', round, pid),
  };
  const resume = await sessionToResume(acting, review, route);
  const reply = await (options.ask ?? askPeer)(
    route,
    { ...question, resume, title: resume ? undefined : `Fix: ${review.title}` },
    controls,
  );
  recordReply(acting, 'implementer', round, reply);
  return reply;
}

/** An answer for each open finding, from the last line of the reply that opens with its id. */
export function resolutionsIn(review: Review, reply: string): Resolution[] {
  // Redacted first: the front part of a secret that was cut is not recognised as one.
  const text = redact(reply);
  const ending = keepEnd(oneLine(text), MAX_REPLY_END_CHARS, 'characters').text;
  const unanswered = `The implementer gave no answer to this finding.${ending && ` Its reply ends: ${ending}`}`;
  return openFindings(review).map(({ id, resolution }) => {
    const answer = text
      .split('\n')
      .map((line) => answerTo(id, line))
      .findLast(Boolean);
    if (answer) return { finding: id, note: ellipsize(answer, MAX_NOTE_CHARS) };
    // With no note, an answer from an earlier round stands.
    return { finding: id, note: resolution === undefined ? unanswered : undefined };
  });
}

export function isDisputed({ note = '' }: Resolution): boolean {
  return DISPUTED.test(note);
}

function answerTo(id: string, line: string): string {
  const start = line.toLowerCase().indexOf(id.toLowerCase());
  if (start < 0 || !BEFORE_ID.test(line.slice(0, start))) return '';
  return oneLine(line.slice(start + id.length).replace(AFTER_ID, ''));
}

/** After a crash the implementer may still be at work, or may have done it. Only one that left no trace is asked again. */
async function earlierReply(
  acting: Acting,
  stored: StoredReview,
  route: Route,
  options: CarryOptions,
): Promise<Reply | undefined> {
  const delivery = lastDelivery(stored.review, 'implementer');
  if (!delivery) return undefined;
  if (delivery.answer) return delivery.answer.ok ? delivery.answer : undefined;

  const { process } = delivery;
  const isAtWork = (): boolean => process !== undefined && processState(process) === 'running';
  if (isAtWork()) {
    options.onProgress?.(`Waiting for the implementer that an earlier run started (process ${process?.pid}).`);
  }
  const deadline = Date.parse(delivery.at) + route.timeoutSeconds * 1000;
  await waitWhile(() => isAtWork() && Date.now() < deadline, options.signal);
  if (isAtWork()) {
    return { ok: false, text: `The one that an earlier run started is still at work (process ${process?.pid}).` };
  }
  const { tree, round } = stored.review.current;
  const hasMovedOn = readReview(acting.folder).review.current.round !== round;
  return hasMovedOn || withPresentTree(acting.home, stored, (now) => now.tree !== tree)
    ? { ok: true, text: '' }
    : undefined;
}

async function sessionToResume({ home }: Acting, review: Review, { harness }: Route): Promise<string | undefined> {
  const answers = review.deliveries.flatMap(({ to, answer }) => (to === 'implementer' && answer ? [answer] : []));
  // If the last reply names no session, resuming may be what failed, so the next try starts a new one.
  const session = answers.length > 0 ? answers.at(-1)?.session : review.developerSession;
  if (!session || session.harness !== harness) return undefined;
  if ((await findHarness(harness)?.program?.())?.resumesOnlyAtTerminal) return undefined;
  // The session that called us is waiting for us, and must not get a second writer.
  return (await callingSessions(home)).some(({ id }) => id === session.id) ? undefined : session.id;
}
