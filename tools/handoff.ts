#!/usr/bin/env node
import { runProgram } from './lib/cli/program.ts';

runProgram({
  name: 'handoff',
  summary: 'Hands a conversation from one coding agent to the next, with proof.',
  whenBare: async () => (await import('./handoff/commands/pick.ts')).pickAndContinue(),
  verbs: {
    continue: { summary: 'Carry a session on in any harness', load: () => import('./handoff/commands/continue.ts') },
    sessions: { summary: "List the harnesses' own sessions", load: () => import('./handoff/commands/sessions.ts') },
    build: { summary: 'Turn a session into a sealed handoff', load: () => import('./handoff/commands/build.ts') },
    capture: { summary: 'Build every new or changed session', load: () => import('./handoff/commands/capture.ts') },
    list: { summary: 'List stored handoffs, newest first', load: () => import('./handoff/commands/list.ts') },
    show: { summary: "Print a handoff's brief, payload or turns", load: () => import('./handoff/commands/show.ts') },
    search: { summary: 'Find stored turns by their words', load: () => import('./handoff/commands/search.ts') },
    verify: { summary: 'Check the seal', load: () => import('./handoff/commands/verify.ts') },
    gate: { summary: 'Check "done" against the record', load: () => import('./handoff/commands/gate.ts') },
    result: {
      summary: "Report a worker's result to its orchestrator",
      load: () => import('./handoff/commands/result.ts'),
    },
    rename: { summary: 'Move a handoff to another project', load: () => import('./handoff/commands/rename.ts') },
    retitle: { summary: 'Give a handoff a title', load: () => import('./handoff/commands/retitle.ts') },
    remove: { summary: 'Delete a handoff', load: () => import('./handoff/commands/remove.ts') },
    config: {
      summary: 'Show the root and the settings, or change them',
      load: () => import('./handoff/commands/config.ts'),
    },
  },
});
