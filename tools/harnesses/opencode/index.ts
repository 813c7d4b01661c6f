import type { Harness } from '../contract/harness.ts';

export const opencode: Harness = {
  name: 'opencode',
  title: 'OpenCode',
  aliases: [],
  command: 'opencode',
  format: async () => (await import('./format.ts')).format,
  store: async () => (await import('./store.ts')).store,
  program: async () => (await import('./program.ts')).program,
  setup: async () => (await import('./setup.ts')).setup,
};
