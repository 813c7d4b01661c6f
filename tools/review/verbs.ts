import type { Program } from '../lib/cli/program.ts';

export const REVIEW: Program = {
  name: 'handoff-review',
  script: 'review',
  summary: 'Carries a change to an independent reviewer and back, in rounds, with a ledger of findings.',
  exitCodes: { ambiguous: 2, corrupt: 5 },
  verbs: {
    start: {
      summary: 'Snapshot the working tree and open a review',
      readsOnly: false,
      load: () => import('./commands/start.ts'),
    },
    feedback: {
      summary: "Get the reviewer's report and the open findings",
      readsOnly: false,
      load: () => import('./commands/feedback.ts'),
    },
    revision: {
      summary: 'Answer the findings and open the next round',
      readsOnly: false,
      load: () => import('./commands/revision.ts'),
    },
    note: { summary: 'Leave a note for the reviewer', readsOnly: false, load: () => import('./commands/note.ts') },
    complete: {
      summary: 'End a review that has passed',
      readsOnly: false,
      load: () => import('./commands/complete.ts'),
    },
    close: { summary: 'Set a review aside', readsOnly: false, load: () => import('./commands/close.ts') },
    reopen: { summary: 'Take a closed review up again', readsOnly: false, load: () => import('./commands/reopen.ts') },
    next: { summary: 'Find a review that awaits you', readsOnly: true, load: () => import('./commands/next.ts') },
    claim: {
      summary: 'Take a round, with its brief and a copy of the snapshot',
      readsOnly: false,
      load: () => import('./commands/claim.ts'),
    },
    release: { summary: 'Give up a claim', readsOnly: false, load: () => import('./commands/release.ts') },
    pass: {
      summary: 'Pass the round, with evidence for each criterion',
      readsOnly: false,
      load: () => import('./commands/pass.ts'),
    },
    fail: { summary: 'Fail the round, with findings', readsOnly: false, load: () => import('./commands/fail.ts') },
    waive: { summary: 'Let a minor finding go', readsOnly: false, load: () => import('./commands/waive.ts') },
    run: { summary: 'Alternate automatic review and fix', readsOnly: false, load: () => import('./commands/run.ts') },
    allow: {
      summary: "Let the commands of someone else's review run here",
      readsOnly: false,
      load: () => import('./commands/allow.ts'),
    },
    status: { summary: 'Show a review', readsOnly: true, load: () => import('./commands/status.ts') },
    list: { summary: 'List reviews', readsOnly: true, load: () => import('./commands/list.ts') },
    brief: { summary: "Print a round's brief", readsOnly: true, load: () => import('./commands/brief.ts') },
    evidence: {
      summary: 'Show the open findings, notes and checks',
      readsOnly: true,
      load: () => import('./commands/evidence.ts'),
    },
    export: {
      summary: 'Print a review as Markdown, SARIF or annotations',
      readsOnly: true,
      load: () => import('./commands/export.ts'),
    },
    verify: { summary: 'Check the seals', readsOnly: true, load: () => import('./commands/verify.ts') },
    repair: { summary: 'Mend a damaged review', readsOnly: false, load: () => import('./commands/repair.ts') },
  },
};
