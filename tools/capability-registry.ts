#!/usr/bin/env node
import { runProgram } from './lib/cli/program.ts';

runProgram({
  name: 'handoff-capabilities',
  summary: 'Finds out, by trying, what this machine can do.',
  verbs: {
    check: { summary: 'Probe every capability, or one', load: () => import('./capabilities/commands/check.ts') },
    list: {
      summary: 'List the capabilities with their last check',
      load: () => import('./capabilities/commands/list.ts'),
    },
  },
});
