// Seals an attempt's session, and works out all that the journal keeps of it.
import { requireHarness } from '../../../harnesses/index.ts';
import { asKitError } from '../../../lib/errors/errors.ts';
import type { Home } from '../../../lib/handoff-root.ts';
import { redact } from '../../../lib/redaction/redact.ts';
import { cutMiddle } from '../../../lib/text/budget.ts';
import { resetTimeIn } from '../../../transcript/reset-time.ts';
import type { CheckKind } from '../../checks/output/tool-report.ts';
import { gateHandoff } from '../../gate.ts';
import type { Payload } from '../../payload.ts';
import { buildSession } from '../../sessions/build-session.ts';
import type { FoundSession } from '../../sessions/discover.ts';
import type { Located } from '../../store/locate.ts';
import { readPayload, withView } from '../../store/view.ts';
import type { AttemptResult, Changes, ObservedCheck, Sealing } from '../journal/events.ts';
import { endedRuns, isLimit, type RelayState, type Run } from '../journal/state.ts';
import { isUnchanged } from '../next-step.ts';
import type { Report } from './launch.ts';
import { judgeAttempt, type Verdict } from './outcome.ts';
import { boundedChanges, changesSince } from './tree-state.ts';

const MAX_MESSAGE_CHARS = 4_000;
/** The pause before each retry. Once they are used up, the agent counts as limited. */
const BACK_OFF_MS = [2_000, 6_000, 20_000, 60_000, 180_000];
/** If a fault is announced to last longer than this, the relay does not wait for it while another agent could work. */
const LONGEST_PAUSE_MS = 10 * 60_000;

export interface Aftermath {
  readonly session: FoundSession | undefined;
  readonly report: Report | undefined;
  warn(message: string): void;
}

interface Sealed {
  readonly located: Located;
  readonly sessionId: string;
  readonly payload: Payload;
}

export async function concludeRun(
  home: Home,
  state: RelayState,
  run: Run,
  aftermath: Aftermath,
): Promise<AttemptResult> {
  const sealed = await seal(home, aftermath);
  const payload = sealed?.payload;
  const earlier = endedRuns(state).findLast(({ result }) => sealed && result.handoff?.id === sealed.located.id);
  const since = earlier?.result.handoff?.lastSeq ?? 0;
  const [inLeg, inRelay] = changesSince(home, [run.tree, state.start.tree]);
  const changes = inLeg ?? changesOnRecord(payload, since);
  const changedInLeg = !isUnchanged(changes);
  const changedInRelay = changedInLeg || endedRuns(state).some(({ result }) => !isUnchanged(result.changes));

  const wordings = (await requireHarness(run.agent.harness).format()).obstacles;
  const verdict = judgeAttempt({ report: aftermath.report, payload, since, wordings, changedInLeg, changedInRelay });
  // A relay that is resumed days later must not take "resets 3pm" for today's.
  const saidAt = (aftermath.report ? undefined : aftermath.session?.activeAt) ?? Date.now();
  const reset = isLimit(verdict.outcome) ? resetTimeIn(verdict.message, saidAt, wordings) : undefined;
  const isGated = state.settings.untilGate && verdict.outcome === 'finished' && sealed;
  const gate = isGated ? await gateHandoff(home, sealed.located, kindsRequired(state, sealed.located.id)) : undefined;
  return {
    outcome: verdict.outcome,
    message: cutMiddle(redact(verdict.message), MAX_MESSAGE_CHARS, 'characters').text,
    resetsAt: isoTime(reset),
    retryAt: isoTime(state.settings.headless ? retryTime(verdict, run.attempt, reset, Date.now()) : undefined),
    handoff: sealed ? sealingOf(sealed, since) : null,
    changes,
    allChanges: inRelay ?? null,
    gate: gate ? { ok: gate.ok, reasons: gate.reasons } : null,
  };
}

/** `undefined` where the fault is not a passing one, or has not passed. */
export function retryTime(
  { outcome }: Pick<Verdict, 'outcome'>,
  attempt: number,
  statedReset: number | undefined,
  now: number,
): number | undefined {
  const pause = outcome === 'throttled' || outcome === 'overloaded' ? BACK_OFF_MS[attempt - 1] : undefined;
  const time = pause === undefined ? undefined : Math.max(now + pause, statedReset ?? 0);
  return time !== undefined && time - now <= LONGEST_PAUSE_MS ? time : undefined;
}

export function observedChecks({ checks }: Payload): ObservedCheck[] {
  return checks.map(({ check, suite, kinds, result, summary, editedAfter }) => {
    return { check, suite, kinds, result, summary, editedAfter };
  });
}

async function seal(home: Home, { session, warn }: Aftermath): Promise<Sealed | undefined> {
  if (!session) return undefined;
  try {
    const located = await buildSession(home, { ...session, cwd: session.cwd ?? home.cwd });
    for (const warning of located.warnings) warn(warning);
    return { located, sessionId: session.id, payload: withView(located.folder, readPayload) };
  } catch (error) {
    // Only a session with no turn yet can be done without. Any other fault leaves the leg open for a resume.
    if (asKitError(error)?.code !== 'not_found') throw error;
    return undefined;
  }
}

function sealingOf({ located, sessionId, payload }: Sealed, since: number): Sealing {
  const seqs = [...payload.lastSteps, ...payload.lastMessages].map(({ seq }) => seq);
  return {
    id: located.id,
    sessionId,
    lastSeq: Math.max(payload.endingSeq, since, ...seqs),
    worked: seqs.some((seq) => seq > since) || (since === 0 && payload.metrics.toolCalls > 0),
    checks: observedChecks(payload),
  };
}

/** The gate reads only the last session. So a kind of check that an earlier session left failing is required of it. */
function kindsRequired(state: RelayState, current: string): CheckKind[] {
  const sealings = [state.start.from, ...endedRuns(state).map(({ result }) => result.handoff)];
  const latest = new Map(sealings.flatMap((one) => (one && one.id !== current ? [[one.id, one.checks] as const] : [])));
  const failed = [...latest.values()].flat().filter(({ result }) => result === 'failed');
  return [...new Set([...state.settings.require, ...failed.flatMap(({ kinds }) => kinds)])];
}

/** Without git, the session's own record is all that there is. */
function changesOnRecord(payload: Payload | undefined, since: number): Changes {
  const edits = payload?.filesChanged.filter(({ seq }) => seq > since) ?? [];
  const files = edits.map(({ path }): Changes['files'][number] => {
    return { path, status: payload?.filesDeleted.includes(path) ? 'deleted' : 'modified' };
  });
  return boundedChanges(files, false);
}

function isoTime(time: number | undefined): string | null {
  return time === undefined ? null : new Date(time).toISOString();
}
