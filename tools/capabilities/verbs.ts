import type { Program } from '../lib/cli/program.ts';

export const CAPABILITIES: Program = {
  name: 'handoff-capabilities',
  script: 'capability-registry',
  summary: 'Finds out, by trying, what this machine can do.',
  verbs: {
    check: { summary: 'Probe every capability, or one', readsOnly: false, load: () => import('./commands/check.ts') },
    list: {
      summary: 'List the capabilities with their last check',
      readsOnly: true,
      load: () => import('./commands/list.ts'),
    },
  },
};
