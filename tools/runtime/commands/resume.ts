import { defineVerb } from '../../lib/cli/verb.ts';
import { KitError } from '../../lib/errors/errors.ts';
import { findHome } from '../../lib/handoff-root.ts';
import { resumeJob } from '../jobs/job.ts';
import { JOB_EXIT_CODES, showJob } from './job-output.ts';
import { KEEP_GOING, POLICY, SESSION } from './shared-options.ts';

export const verb = defineVerb({
  usage: '--session S [--retry | --skip] [--retry-failed] [--keep-going] [--steps N] [--plan FILE]',
  description: [
    'Goes on with a job from what is on disk. A finished step never runs again, and a failed one is tried again.',
    'A step that was caught mid-run is rerun only if it is idempotent and its process is gone.',
  ].join('\n'),
  options: {
    session: SESSION,
    retry: { type: 'boolean', help: 'Run a step that was caught mid-run again, after ending what is left of it' },
    skip: { type: 'boolean', help: 'Go on without the steps that were caught mid-run, failed or were refused' },
    'retry-failed': { type: 'boolean', help: 'Run only the steps that failed, were refused or were skipped' },
    'keep-going': KEEP_GOING,
    steps: { type: 'integer', value: 'N', min: 1, help: 'Refuse unless the job has this many steps' },
    plan: { type: 'string', value: 'FILE', help: 'Refuse unless the job has this plan' },
    policy: { ...POLICY, help: 'Use this policy in place of the one that the job was started with' },
  },
  examples: ['handoff runtime resume --session release', 'handoff runtime resume --session shrink --retry-failed'],
  exitCodes: {
    ...JOB_EXIT_CODES,
    2: 'Bad arguments or config, another runner, or --steps or a plan that differs from the checkpoint',
    4: 'No such job, a step needs authorization, or --retry or --skip is needed',
  },
  run({ options, json, surroundings, io }) {
    const { session, retry, skip, 'retry-failed': retriesFailed, steps, plan, policy } = options;
    if (retriesFailed && skip) throw new KitError('usage', 'Give --retry-failed or --skip, not both.');
    if (retry && skip) throw new KitError('usage', 'Give --retry or --skip, not both.');
    const remedy = (retry && 'retry') || (skip && 'skip') || undefined;
    const resumption = {
      session,
      remedy,
      retriesFailed,
      keepsGoing: options['keep-going'],
      steps,
      planFile: plan,
      policyFile: policy,
      namedIn: { surroundings, io },
    } as const;
    return showJob(io, json, (observer) => resumeJob(findHome(surroundings), resumption, observer));
  },
});
