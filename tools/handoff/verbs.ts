import type { Program } from '../lib/cli/program.ts';

export const HANDOFF: Program = {
  name: 'handoff',
  script: 'handoff',
  summary: 'Hands a conversation from one coding agent to the next, with proof.',
  whenBare: async (context) => (await import('./commands/pick.ts')).pickAndContinue(context),
  verbs: {
    continue: {
      summary: 'Carry a session on in any harness',
      readsOnly: false,
      load: () => import('./commands/continue.ts'),
    },
    relay: {
      summary: 'Keep a task going past usage limits, agent after agent',
      readsOnly: false,
      load: () => import('./commands/relay.ts'),
    },
    sessions: {
      summary: "List the harnesses' own sessions",
      readsOnly: true,
      load: () => import('./commands/sessions.ts'),
    },
    find: {
      summary: 'Find a session by what it was about',
      readsOnly: true,
      load: () => import('./commands/find.ts'),
    },
    build: {
      summary: 'Turn a session into a sealed handoff',
      readsOnly: false,
      load: () => import('./commands/build.ts'),
    },
    capture: {
      summary: 'Build every new or changed session',
      readsOnly: false,
      load: () => import('./commands/capture.ts'),
    },
    'capture-share': {
      summary: 'Build a share of a large capture',
      readsOnly: false,
      hidden: true,
      load: () => import('./commands/capture-share.ts'),
    },
    read: {
      summary: "Print a session file's turns, and store nothing",
      readsOnly: true,
      load: () => import('./commands/read.ts'),
    },
    list: { summary: 'List stored handoffs, newest first', readsOnly: true, load: () => import('./commands/list.ts') },
    show: {
      summary: "Print a handoff's brief, payload or turns",
      readsOnly: true,
      load: () => import('./commands/show.ts'),
    },
    search: {
      summary: 'Find stored turns by their words',
      readsOnly: true,
      load: () => import('./commands/search.ts'),
    },
    verify: { summary: 'Check the seal', readsOnly: true, load: () => import('./commands/verify.ts') },
    repair: { summary: 'Mend a damaged handoff', readsOnly: false, load: () => import('./commands/repair.ts') },
    gate: { summary: 'Check "done" against the record', readsOnly: true, load: () => import('./commands/gate.ts') },
    result: {
      summary: "Report a worker's result to its orchestrator",
      readsOnly: false,
      load: () => import('./commands/result.ts'),
    },
    export: {
      summary: 'Write a handoff, and its work, to a file for someone else',
      readsOnly: false,
      load: () => import('./commands/export.ts'),
    },
    import: {
      summary: 'Take in an exported handoff, and its work',
      readsOnly: false,
      load: () => import('./commands/import.ts'),
    },
    rename: {
      summary: 'Move a handoff to another project',
      readsOnly: false,
      load: () => import('./commands/rename.ts'),
    },
    retitle: { summary: 'Give a handoff a title', readsOnly: false, load: () => import('./commands/retitle.ts') },
    remove: { summary: 'Delete a handoff', readsOnly: false, load: () => import('./commands/remove.ts') },
    config: {
      summary: 'Show the root and the settings, or change them',
      readsOnly: false,
      load: () => import('./commands/config.ts'),
    },
  },
};
