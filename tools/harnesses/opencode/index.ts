import type { Harness } from '../contract/harness.ts';
import { brand } from './brand.ts';

export const opencode: Harness = {
  name: 'opencode',
  title: brand.title,
  aliases: [],
  command: brand.command,
  sessionMarkers: ['OPENCODE', 'OPENCODE_PID', 'OPENCODE_SESSION_ID'],
  format: async () => (await import('../families/opencode/format.ts')).format,
  store: async () => (await import('../families/opencode/store.ts')).storeOf(brand),
  program: async () => (await import('./program.ts')).program,
  setup: async () => (await import('./setup.ts')).setup,
};
