import path from 'node:path';
import { type Context, defineVerb, type Options } from '../../lib/cli/verb.ts';
import { KitError } from '../../lib/errors/errors.ts';
import { findHome } from '../../lib/handoff-root.ts';
import { DRILL_EXIT_CODE } from '../jobs/drill.ts';
import { startJob } from '../jobs/job.ts';
import { readListFile } from '../jobs/list-file.ts';
import { readPlanFile, type Work } from '../jobs/plan.ts';
import type { JobObserver } from '../jobs/runner.ts';
import { JOB_EXIT_CODES, showJob } from './job-output.ts';
import { KEEP_GOING, POLICY, RISK, readSeconds, SESSION, TIMEOUT } from './shared-options.ts';

const OPTIONS = {
  session: SESSION,
  plan: {
    type: 'string',
    value: 'FILE',
    help: '{steps: [{id, command: [...], risk?, timeout_seconds?, idempotent?}]}',
  },
  each: { type: 'string', value: 'LIST', help: 'One step for each line of this file, which takes the place of {}' },
  jobs: { type: 'integer', value: 'N', min: 1, max: 256, help: 'With --each: how many steps run at once (1)' },
  idempotent: { type: 'boolean', help: 'With --each: a step that a crash caught may be run again' },
  risk: { ...RISK, help: "With --each: raises each step's class" },
  timeout: { ...TIMEOUT, help: "With --each: each step's time limit, in seconds" },
  'keep-going': KEEP_GOING,
  steps: { type: 'integer', value: 'N', min: 1, help: 'The drill: N steps, each of which adds a line to work.log' },
  'fail-at': { type: 'integer', value: 'K', min: 1, help: 'With --steps: die before step K, as in a crash' },
  policy: POLICY,
} as const;

const OPTIONS_OF_EACH = ['jobs', 'idempotent', 'risk', 'timeout'] as const;

export const verb = defineVerb({
  usage:
    '--session S (--plan FILE | --each LIST [--jobs N] [--idempotent] -- COMMAND {} | --steps N [--fail-at K]) [--keep-going]',
  description: 'Evaluates, journals, runs and seals each step, so that "resume" can go on after a failure or a crash.',
  takesRest: true,
  options: OPTIONS,
  examples: [
    'handoff runtime job --session release --plan plan.json',
    'handoff runtime job --session shrink --each images.txt --jobs 4 --idempotent --keep-going -- optipng {}',
    'handoff runtime job --session drill --steps 5 --fail-at 3',
  ],
  exitCodes: {
    ...JOB_EXIT_CODES,
    2: 'Bad arguments or config, or the job exists already',
    4: 'A step needs authorization',
    [DRILL_EXIT_CODE]: "The drill's kill",
  },
  run({ options, rest, json, surroundings, io, ownProcess }) {
    checkCombination(options, rest);
    const context = { surroundings, io, ownProcess };
    const { session, 'keep-going': keepsGoing, policy: policyFile } = options;
    const job = { session, work: readWork(context, options, rest), keepsGoing, policyFile };
    return showJob(io, json, (observer) =>
      startJob(findHome(surroundings), job, dyingAt(context, options['fail-at'], observer)),
    );
  },
});

function checkCombination(options: Options<typeof OPTIONS>, command: readonly string[]): void {
  const { plan, each, steps, 'fail-at': failAt } = options;
  if ([plan, each, steps].filter((given) => given !== undefined).length !== 1) {
    throw new KitError('usage', 'Give --plan FILE, --each LIST or --steps N, one of the three.');
  }
  const stray = command.length > 0 ? ' COMMAND' : OPTIONS_OF_EACH.find((name) => options[name]);
  if (each === undefined && stray) throw new KitError('usage', `--${stray} goes with --each.`);
  if (failAt !== undefined && failAt > (steps ?? 0)) {
    throw new KitError('usage', '--fail-at K goes with --steps N, and K is at most N.');
  }
}

function readWork(context: Context, options: Options<typeof OPTIONS>, command: readonly string[]): Work {
  const { plan, each = '', steps, jobs = 1, idempotent, risk, timeout } = options;
  if (steps !== undefined) return { kind: 'drill', count: steps };
  if (plan !== undefined) {
    const file = plan === '-' ? undefined : path.resolve(context.surroundings.cwd, plan);
    return { kind: 'commands', steps: readPlanFile(plan, context), jobs, file };
  }
  const template = { command, risk, timeout_seconds: readSeconds(timeout), idempotent };
  return { kind: 'commands', steps: readListFile(each, template, context), jobs };
}

/** Like a crash, it tidies nothing: not even the lock. */
function dyingAt({ io, ownProcess }: Context, fatalStep: number | undefined, observer: JobObserver): JobObserver {
  if (fatalStep === undefined) return observer;
  if (!ownProcess) throw new KitError('usage', '--fail-at ends the process, so it needs one of its own.');
  return {
    ...observer,
    onStep(step, finished, total) {
      observer.onStep(step, finished, total);
      if (step !== fatalStep) return;
      io.inform(`handoff-runtime: The drill dies before step ${step}.`);
      ownProcess.exit(DRILL_EXIT_CODE);
    },
  };
}
