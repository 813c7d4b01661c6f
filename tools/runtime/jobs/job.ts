import path from 'node:path';
import type { Context } from '../../lib/cli/verb.ts';
import { loadConfig } from '../../lib/config/config.ts';
import { faultOf, unlessFaulty } from '../../lib/errors/best-effort.ts';
import { KitError } from '../../lib/errors/errors.ts';
import { type Home, makeStateFolder } from '../../lib/handoff-root.ts';
import { EMPTY_LEDGER } from '../../lib/ledger/chain.ts';
import { finishReplacement } from '../../lib/ledger/mend.ts';
import { identifyProcess } from '../../lib/process/identity.ts';
import { readSealed, writeSealed } from '../../lib/seal/seal.ts';
import { count } from '../../lib/text/wording.ts';
import { type Gate, openGate } from '../judging/gate.ts';
import { now } from '../log/records.ts';
import { statsOf } from '../policy/paths.ts';
import { Journal } from './journal.ts';
import { hasSteps, type Plan, readPlanFile, stepCount, type Work } from './plan.ts';
import { type Remedy, recover, stepsToRetry } from './recover.ts';
import { type Course, type JobObserver, runSteps } from './runner.ts';
import { type JobStatus, statusOf } from './status.ts';
import { isStarted, type JobFiles, jobCommand, jobFiles, lockJob, noSuchJob, readJob, SEALED_PLAN } from './store.ts';

export interface JobResult {
  readonly status: JobStatus;
  readonly exitCode: number;
}

export interface NewJob {
  readonly session: string;
  readonly work: Work;
  readonly keepsGoing: boolean;
  readonly policyFile: string | undefined;
}

export interface Resumption {
  readonly session: string;
  readonly remedy: Remedy | undefined;
  readonly keepsGoing: boolean;
  /** Runs the failed and the skipped steps, and no others. */
  readonly retriesFailed: boolean;
  /** Replaces the policy file that the job was started with. */
  readonly policyFile: string | undefined;
  /** What the caller believes the job to be. It is refused if the checkpoint says otherwise. */
  readonly steps: number | undefined;
  readonly planFile: string | undefined;
  /** The call that named `planFile`. */
  readonly namedIn: Context;
}

export function startJob(home: Home, job: NewJob, observer: JobObserver): Promise<JobResult> {
  const { session, work, keepsGoing, policyFile } = job;
  const files = jobFiles(home, session);
  const gate = openGate(home, policyFile);
  const policy = policyFile && path.resolve(home.cwd, policyFile);
  makeStateFolder(home, 'checkpoints');
  makeStateFolder(home, 'jobs', path.basename(files.folder));
  return asOnlyRunner(files, session, observer, (watching) => {
    create(files, { session, created_at: now(), cwd: home.cwd, policy, keep_going: keepsGoing || undefined, ...work });
    return finish(new Journal(files, readJob(files)), gate, { keepsGoing }, watching);
  });
}

/** Goes on from what is on disk, in the folder where the job was started. */
export function resumeJob(home: Home, resumption: Resumption, observer: JobObserver): Promise<JobResult> {
  const files = jobFiles(home, resumption.session);
  if (!isStarted(files)) throw noSuchJob(files);
  return asOnlyRunner(files, resumption.session, observer, async (watching) => {
    const stored = readJob(files);
    const { plan } = stored;
    checkExpectations(plan, resumption);
    const journal = new Journal(files, stored);
    const { remedy, retriesFailed } = resumption;
    const recovery = { lastRunner: stored.checkpoint.runner, remedy };
    const only = retriesFailed ? await stepsToRetry(journal, recovery) : undefined;
    const remaining = only ? only.size : stepCount(plan) - journal.steps.finished;
    if (remaining === 0) return { status: statusOf(plan, journal.steps, false), exitCode: 0 };
    const gate = gateFor(plan, home, resumption.policyFile);
    if (!retriesFailed) await recover(journal, recovery);
    const keepsGoing = retriesFailed || resumption.keepsGoing || plan.keep_going === true;
    return finish(journal, gate, { keepsGoing, only }, watching);
  });
}

async function asOnlyRunner(
  files: JobFiles,
  session: string,
  observer: JobObserver,
  run: (observer: JobObserver) => Promise<JobResult>,
): Promise<JobResult> {
  const lock = lockJob(files, session);
  const onStep: JobObserver['onStep'] = (...progress) => {
    lock.keepAlive();
    observer.onStep(...progress);
  };
  try {
    finishReplacement(files.journal);
    return await run({ ...observer, onStep });
  } finally {
    lock.release();
  }
}

function create(files: JobFiles, plan: Plan): void {
  const { session } = plan;
  const { journal } = files;
  if (isStarted(files)) {
    const fault = faultOf(() => readJob(files));
    const next = fault?.message ?? `Choose another name, or run "${jobCommand('resume', session)}".`;
    throw new KitError('usage', `The job "${session}" exists already. ${next}`);
  }
  writeSealed(files.plan, SEALED_PLAN, plan);
  writeSealed(journal.headFile, journal, {
    session,
    plan_seal: readSealed(files.plan, SEALED_PLAN)?.seal,
    steps_total: stepCount(plan),
    steps_finished: 0,
    runner: identifyProcess(),
    ledger: EMPTY_LEDGER,
  });
}

async function finish(journal: Journal, gate: Gate, course: Course, observer: JobObserver): Promise<JobResult> {
  const exitCode = await runSteps(journal, gate, course, observer);
  return { status: statusOf(journal.plan, journal.steps, false), exitCode };
}

function gateFor(plan: Plan, home: Home, policyFile: string | undefined): Gate {
  const { cwd } = plan;
  if (plan.kind === 'commands' && !statsOf(cwd)?.isDirectory()) {
    throw new KitError('io', `The job's folder, ${cwd}, no longer exists.`);
  }
  const there = { ...home, cwd, config: loadConfig({ ...home, cwd }) };
  return openGate(there, policyFile === undefined ? plan.policy : path.resolve(home.cwd, policyFile));
}

function checkExpectations(plan: Plan, { steps, planFile, namedIn }: Resumption): void {
  if (steps !== undefined && steps !== stepCount(plan)) {
    throw new KitError(
      'usage',
      `--steps ${steps} differs from the checkpoint, which has ${count(stepCount(plan), 'step')}.`,
    );
  }
  if (planFile !== undefined && !hasSteps(plan, readPlanFile(planFile, namedIn))) {
    throw new KitError('usage', `${planFile} differs from the plan that the job was started with.`);
  }
  if (planFile === undefined && plan.kind === 'commands' && plan.file && hasBecomeAnotherPlan(plan.file, plan)) {
    const cure = 'Start a new job to run the new plan. To go on with the old one, restore the file or move it away.';
    throw new KitError('usage', `${plan.file} differs from the plan that the job was started with. ${cure}`);
  }
}

/** Whoever edits a plan and resumes expects the edit to count. A file that is gone or unreadable is no edit. */
function hasBecomeAnotherPlan(file: string, plan: Plan): boolean {
  return unlessFaulty(() => statsOf(file)?.isFile() && !hasSteps(plan, readPlanFile(file))) ?? false;
}
