import type { Program } from '../lib/cli/program.ts';

export const QA: Program = {
  name: 'handoff-qa',
  script: 'qa',
  summary: 'Gathers the evidence for reviewing a git change: what changed, who calls it, and which assertions test it.',
  verbs: {
    brief: {
      summary: 'Print the evidence for a person or an agent to read',
      readsOnly: true,
      load: () => import('./commands/brief.ts'),
    },
    report: {
      summary: 'Save the evidence as files; with --handoff, for tools',
      readsOnly: false,
      load: () => import('./commands/report.ts'),
    },
    read: {
      summary: "Print one page of a report's text view",
      readsOnly: true,
      load: () => import('./commands/read.ts'),
    },
    check: {
      summary: 'Say whether a saved report has gone stale',
      readsOnly: true,
      load: () => import('./commands/check.ts'),
    },
    consent: {
      summary: 'Record or show your choice about report-based review',
      readsOnly: false,
      load: () => import('./commands/consent.ts'),
    },
  },
};
