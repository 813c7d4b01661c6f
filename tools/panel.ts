#!/usr/bin/env node
import { runProgram } from './lib/cli/program.ts';

runProgram({
  name: 'handoff-panel',
  summary: 'Shows reviews, diffs and handoffs in the browser. Start it with: handoff-panel [--port N] [--no-open]',
  defaultVerb: 'serve',
  verbs: {
    serve: { summary: 'Serve the page on loopback (the default)', load: () => import('./panel/commands/serve.ts') },
    task: {
      summary: 'Do one piece of slow work; the panel starts this itself',
      load: () => import('./panel/commands/task.ts'),
    },
  },
});
