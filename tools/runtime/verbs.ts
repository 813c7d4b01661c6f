import type { Program } from '../lib/cli/program.ts';

export const RUNTIME: Program = {
  name: 'handoff-runtime',
  script: 'runtime-engine',
  summary: 'Decides what may run, records it, and runs jobs that survive a crash. It is a gate, not a sandbox.',
  exitCodes: { corrupt: 5 },
  verbs: {
    policy: {
      summary: 'Print the policy in force, and where it came from',
      readsOnly: true,
      load: () => import('./commands/policy.ts'),
    },
    evaluate: {
      summary: 'Say whether a path or a command is allowed',
      readsOnly: true,
      load: () => import('./commands/evaluate.ts'),
    },
    run: {
      summary: 'Decide, record, and then run a command or read a file',
      readsOnly: false,
      load: () => import('./commands/run.ts'),
    },
    authorize: {
      summary: 'Allow one command or path, once or for a time',
      readsOnly: false,
      load: () => import('./commands/authorize.ts'),
    },
    log: {
      summary: 'Show and verify what was decided and run',
      readsOnly: true,
      load: () => import('./commands/log.ts'),
    },
    repair: {
      summary: 'Mend a damaged log or job, and note what was lost',
      readsOnly: false,
      load: () => import('./commands/repair.ts'),
    },
    redact: {
      summary: 'Take secrets out of what is already recorded',
      readsOnly: false,
      load: () => import('./commands/redact.ts'),
    },
    hook: {
      summary: "Apply the policy to a harness's tool call",
      readsOnly: false,
      redactsLate: true,
      load: () => import('./commands/hook.ts'),
    },
    job: {
      summary: 'Start a job of steps that can be resumed',
      readsOnly: false,
      load: () => import('./commands/job.ts'),
    },
    jobs: { summary: 'List the jobs', readsOnly: true, load: () => import('./commands/jobs.ts') },
    resume: { summary: 'Go on with a job', readsOnly: false, load: () => import('./commands/resume.ts') },
    status: { summary: 'Say how far a job has come', readsOnly: true, load: () => import('./commands/status.ts') },
  },
};
