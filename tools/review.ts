#!/usr/bin/env node
import { runProgram } from './lib/cli/program.ts';

runProgram({
  name: 'handoff-review',
  summary: 'Carries a change to an independent reviewer and back, in rounds, with a ledger of findings.',
  exitCodes: { ambiguous: 2, corrupt: 5 },
  verbs: {
    start: { summary: 'Snapshot the working tree and open a review', load: () => import('./review/commands/start.ts') },
    feedback: {
      summary: "Get the reviewer's report and the open findings",
      load: () => import('./review/commands/feedback.ts'),
    },
    revision: {
      summary: 'Answer the findings and open the next round',
      load: () => import('./review/commands/revision.ts'),
    },
    note: { summary: 'Leave a note for the reviewer', load: () => import('./review/commands/note.ts') },
    complete: { summary: 'End a review that has passed', load: () => import('./review/commands/complete.ts') },
    close: { summary: 'Set a review aside', load: () => import('./review/commands/close.ts') },
    reopen: { summary: 'Take a closed review up again', load: () => import('./review/commands/reopen.ts') },
    next: { summary: 'Find a review that awaits you', load: () => import('./review/commands/next.ts') },
    claim: {
      summary: 'Take a round, with its brief and a copy of the snapshot',
      load: () => import('./review/commands/claim.ts'),
    },
    release: { summary: 'Give up a claim', load: () => import('./review/commands/release.ts') },
    pass: {
      summary: 'Pass the round, with evidence for each criterion',
      load: () => import('./review/commands/pass.ts'),
    },
    fail: { summary: 'Fail the round, with findings', load: () => import('./review/commands/fail.ts') },
    waive: { summary: 'Let a minor finding go', load: () => import('./review/commands/waive.ts') },
    run: { summary: 'Alternate automatic review and fix', load: () => import('./review/commands/run.ts') },
    status: { summary: 'Show a review', load: () => import('./review/commands/status.ts') },
    list: { summary: 'List reviews', load: () => import('./review/commands/list.ts') },
    brief: { summary: "Print a round's brief", load: () => import('./review/commands/brief.ts') },
    evidence: {
      summary: 'Show the open findings, notes and checks',
      load: () => import('./review/commands/evidence.ts'),
    },
    export: { summary: 'Print a review as Markdown', load: () => import('./review/commands/export.ts') },
    verify: { summary: 'Check the seals', load: () => import('./review/commands/verify.ts') },
  },
});
