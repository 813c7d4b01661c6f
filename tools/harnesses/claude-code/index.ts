import type { Harness } from '../contract/harness.ts';

export const claudeCode: Harness = {
  name: 'claude-code',
  title: 'Claude Code',
  aliases: ['claude'],
  command: 'claude',
  format: async () => (await import('./format.ts')).format,
  store: async () => (await import('./store.ts')).store,
  program: async () => (await import('./program.ts')).program,
  setup: async () => (await import('./setup.ts')).setup,
  hooks: async () => (await import('./hooks.ts')).hooks,
};
