import { identifyProcess } from '../../lib/process/identity.ts';
import { explainRefusal } from '../judging/advice.ts';
import { judgeAndSpend, VERDICT_EXIT_CODES } from '../judging/decide.ts';
import type { Gate } from '../judging/gate.ts';
import { decisionRecord, type Ending, now, outcomeRecord } from '../log/records.ts';
import { WRITES } from '../policy/risk.ts';
import { execute } from '../running/execute.ts';
import { performDrillStep, workLog } from './drill.ts';
import type { Journal } from './journal.ts';
import { plannedStep, type Step, stepCount, stepId } from './plan.ts';
import { wasCutOff } from './step-states.ts';
import { STEP_MARKER, stepMarker } from './survivors.ts';

export interface JobObserver {
  /** Called before anything about the step is decided or written. */
  onStep(step: number, finished: number, total: number): void;
  onFailure(failure: Failure): void;
  onStdout(chunk: Buffer): void;
  onStderr(chunk: Buffer): void;
}

/** A step that did not succeed. */
export interface Failure {
  readonly exitCode: number;
  readonly message: string;
  /** The runner itself was asked to stop, as by Ctrl-C. */
  readonly isInterruption: boolean;
}

export interface Course {
  readonly keepsGoing: boolean;
  /** The steps to run. Without it, all that are unfinished. */
  readonly only?: ReadonlySet<number>;
}

/**
 * Runs steps in order, and returns the exit code of the first to fail. Unless the course keeps going, no other begins
 * after that one, and those under way are awaited.
 */
export async function runSteps(journal: Journal, gate: Gate, course: Course, observer: JobObserver): Promise<number> {
  const { plan, steps } = journal;
  const total = stepCount(plan);
  let next = 1;
  let first: Failure | undefined;
  let stop: Failure | undefined;
  const errors: unknown[] = [];
  const work = async (): Promise<void> => {
    while (next <= total && !stop && errors.length === 0) {
      const step = next++;
      if (course.only ? !course.only.has(step) : steps.isFinished(step)) continue;
      observer.onStep(step, steps.finished, total);
      const failure = await runStep(step, journal, gate, observer);
      if (!failure) continue;
      observer.onFailure(failure);
      first ??= failure;
      if (failure.isInterruption || !course.keepsGoing) stop ??= failure;
    }
  };
  const workers = plan.kind === 'drill' ? 1 : plan.jobs;
  await Promise.all(Array.from({ length: workers }, () => work().catch((error) => errors.push(error))));
  if (errors.length > 0) throw errors[0];
  return (stop ?? first)?.exitCode ?? 0;
}

async function runStep(
  step: number,
  journal: Journal,
  gate: Gate,
  observer: JobObserver,
): Promise<Failure | undefined> {
  const { plan, files } = journal;
  const id = stepId(plan, step);
  const planned = plannedStep(plan, step);
  const request = planned ?? { risk: WRITES, target: workLog(files) };
  const judgement = judgeAndSpend(gate, request);
  const { verdict } = judgement.decision;
  const decision = journal.commit({
    step,
    id,
    ...decisionRecord(judgement.decision, request, 'job', plan.cwd),
  });
  if (verdict !== 'ALLOWED') {
    const message = `Step "${id}" is ${verdict}: ${explainRefusal(judgement, gate.home)}`;
    return { exitCode: VERDICT_EXIT_CODES[verdict], message, isInterruption: false };
  }
  const ending = planned
    ? await runCommand(planned, { step, decision }, journal, gate, observer)
    : performDrillStep(files, step);
  journal.commit({ step, ...outcomeRecord(decision, ending) });
  if (ending.exit_code === 0) return undefined;
  return { exitCode: ending.exit_code, message: `Step "${id}" ${describe(ending)}`, isInterruption: wasCutOff(ending) };
}

async function runCommand(
  { command, timeout_seconds }: Step,
  { step, decision }: { step: number; decision: number },
  journal: Journal,
  { home }: Gate,
  { onStdout, onStderr }: JobObserver,
): Promise<Ending> {
  const env = { ...home.env, [STEP_MARKER]: stepMarker(journal.plan.seal, decision) };
  const { ending } = await execute(command, {
    surroundings: { ...home, env },
    timeoutMs: timeout_seconds && timeout_seconds * 1000,
    maxOutputBytes: 0,
    onStart: (pid) => journal.commit({ step, type: 'process', time: now(), process: identifyProcess(pid) }),
    onStdout,
    onStderr,
  });
  return ending;
}

function describe({ exit_code, stopped_by, error }: Ending): string {
  if (error) return `did not start. ${error}`;
  if (stopped_by === 'timeout') return 'reached its time limit.';
  return stopped_by ? `was stopped by ${stopped_by}.` : `failed with exit code ${exit_code}.`;
}
