#!/usr/bin/env node
import { runProgram } from './lib/cli/program.ts';

runProgram({
  name: 'handoff-qa',
  summary: 'Gathers the evidence for reviewing a git change: what changed, who calls it, and which assertions test it.',
  verbs: {
    brief: {
      summary: 'Print the evidence for a person or an agent to read',
      load: () => import('./qa/commands/brief.ts'),
    },
    report: {
      summary: 'Save the evidence as files; with --handoff, for tools',
      load: () => import('./qa/commands/report.ts'),
    },
    read: { summary: "Print one page of a report's text view", load: () => import('./qa/commands/read.ts') },
    check: { summary: 'Say whether a saved report has gone stale', load: () => import('./qa/commands/check.ts') },
    consent: {
      summary: 'Record or show your choice about report-based review',
      load: () => import('./qa/commands/consent.ts'),
    },
  },
});
