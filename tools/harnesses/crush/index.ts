import type { Harness } from '../contract/harness.ts';

export const crush: Harness = {
  name: 'crush',
  title: 'Crush',
  aliases: [],
  command: 'crush',
  sessionMarkers: ['CRUSH'],
  format: async () => (await import('./format.ts')).format,
  store: async () => (await import('./store.ts')).store,
  program: async () => (await import('./program.ts')).program,
  setup: async () => (await import('./setup.ts')).setup,
};
