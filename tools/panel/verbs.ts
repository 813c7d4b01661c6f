import type { Program } from '../lib/cli/program.ts';

export const PANEL: Program = {
  name: 'handoff-panel',
  script: 'panel',
  summary: 'Shows reviews, diffs and handoffs in the browser. Start it with: handoff-panel [--port N] [--no-open]',
  defaultVerb: 'serve',
  verbs: {
    serve: {
      summary: 'Serve the page on loopback (the default)',
      readsOnly: false,
      load: () => import('./commands/serve.ts'),
    },
    task: {
      summary: 'Do one piece of slow work; the panel starts this itself',
      readsOnly: false,
      load: () => import('./commands/task.ts'),
    },
  },
};
