#!/usr/bin/env node
import { runProgram } from './lib/cli/program.ts';

runProgram({
  name: 'handoff-runtime',
  summary: 'Decides what may run, records it, and runs jobs that survive a crash. It is a gate, not a sandbox.',
  exitCodes: { corrupt: 5 },
  verbs: {
    policy: {
      summary: 'Print the policy in force, and where it came from',
      load: () => import('./runtime/commands/policy.ts'),
    },
    evaluate: {
      summary: 'Say whether a path or a command is allowed',
      load: () => import('./runtime/commands/evaluate.ts'),
    },
    run: {
      summary: 'Decide, record, and then run a command or read a file',
      load: () => import('./runtime/commands/run.ts'),
    },
    authorize: {
      summary: 'Allow one command or path, once or for a time',
      load: () => import('./runtime/commands/authorize.ts'),
    },
    log: { summary: 'Show and verify what was decided and run', load: () => import('./runtime/commands/log.ts') },
    hook: { summary: "Apply the policy to a harness's tool call", load: () => import('./runtime/commands/hook.ts') },
    job: { summary: 'Start a job of steps that can be resumed', load: () => import('./runtime/commands/job.ts') },
    resume: { summary: 'Go on with a job', load: () => import('./runtime/commands/resume.ts') },
    status: { summary: 'Say how far a job has come', load: () => import('./runtime/commands/status.ts') },
  },
});
