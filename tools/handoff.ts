#!/usr/bin/env node
import { runProgram } from './lib/cli/program.ts';

runProgram({
  name: 'handoff',
  summary: 'Hands a conversation from one coding agent to the next, with proof.',
  verbs: {
    build: { summary: 'Turn a session into a sealed handoff', load: () => import('./handoff/commands/build.ts') },
    list: { summary: 'List stored handoffs, newest first', load: () => import('./handoff/commands/list.ts') },
    show: { summary: "Print a handoff's brief, payload or turns", load: () => import('./handoff/commands/show.ts') },
    verify: { summary: 'Check the seal', load: () => import('./handoff/commands/verify.ts') },
    gate: { summary: 'Check "done" against the record', load: () => import('./handoff/commands/gate.ts') },
    rename: { summary: 'Move a handoff to another project', load: () => import('./handoff/commands/rename.ts') },
    retitle: { summary: 'Give a handoff a title', load: () => import('./handoff/commands/retitle.ts') },
    remove: { summary: 'Delete a handoff', load: () => import('./handoff/commands/remove.ts') },
    config: {
      summary: 'Show the root and the settings, or change them',
      load: () => import('./handoff/commands/config.ts'),
    },
  },
});
