// How an attempt ended, by what the harness reported and by what its session shows.
import type { HeadlessOutcome } from '../../../harnesses/contract/program.ts';
import { type ObstacleWordings, obstacleIn } from '../../../transcript/obstacle.ts';
import type { Payload, Said } from '../../payload.ts';
import { waitsForTheUser } from '../../prose/questions.ts';
import type { LegOutcome } from '../journal/events.ts';
import type { Report } from './launch.ts';

export interface Verdict {
  readonly outcome: LegOutcome;
  readonly message: string;
}

export interface Evidence {
  /** Absent where the runner died before it had one. */
  readonly report: Report | undefined;
  readonly payload: Payload | undefined;
  /** The turns up to this one are from before the attempt. */
  readonly since: number;
  readonly wordings: ObstacleWordings | undefined;
  readonly changedInLeg: boolean;
  readonly changedInRelay: boolean;
}

export function judgeAttempt(evidence: Evidence): Verdict {
  const { report, payload, since, wordings } = evidence;
  if (report?.stoppedBy) {
    const message = report.mode === 'headless' && !report.ok ? report.error : `It was stopped by ${report.stoppedBy}.`;
    return { outcome: report.stoppedBy === 'timeout' ? 'failed' : 'interrupted', message };
  }
  const ending = payload && payload.endingSeq > since ? payload : undefined;
  const fault = ending && faultIn(ending, wordings);
  if (report?.mode === 'headless') return judgeHeadless(report, fault, evidence);
  if (fault) return fault;
  if (ending?.ending === 'finished') return judgeReply(ending.finalText ?? '', evidence);
  if (!report) return { outcome: 'interrupted', message: 'The relay was cut off during this leg.' };
  if (!payload && report.exitCode) return { outcome: 'failed', message: `It exited with code ${report.exitCode}.` };
  return { outcome: 'interrupted', message: 'The session was closed before the agent had finished.' };
}

/** Some harnesses exit 0 on an API error, and some print less about one than they store. */
function judgeHeadless(report: HeadlessOutcome, storedFault: Verdict | undefined, evidence: Evidence): Verdict {
  if (report.ok) return storedFault ?? judgeReply(report.text, evidence);
  const obstacle = obstacleIn(report.error, evidence.wordings);
  if (!obstacle && storedFault && storedFault.outcome !== 'failed') return storedFault;
  return { outcome: obstacle ?? 'failed', message: report.error };
}

function faultIn({ ending, endingNotice }: Payload, wordings: ObstacleWordings | undefined): Verdict | undefined {
  if (ending !== 'rate_limit' && ending !== 'error') return undefined;
  const message = endingNotice ?? 'Its session ends with an error.';
  return { outcome: obstacleIn(message, wordings) ?? (ending === 'rate_limit' ? 'throttled' : 'failed'), message };
}

function judgeReply(message: string, { payload, since, changedInLeg, changedInRelay }: Evidence): Verdict {
  const isNew = ({ seq }: Said): boolean => seq > since;
  const edits = payload?.lastSteps.filter((step) => isNew(step) && step.action === 'edited') ?? [];
  if (!changedInLeg && edits.length > 0 && edits.every(({ outcome }) => outcome !== 'done')) {
    return { outcome: 'refused', message };
  }
  const awaitsApproval = !changedInLeg && payload?.plans.some((plan) => isNew(plan) && plan.approvedSeq === null);
  return { outcome: awaitsApproval || waitsForTheUser(message, changedInRelay) ? 'question' : 'finished', message };
}
