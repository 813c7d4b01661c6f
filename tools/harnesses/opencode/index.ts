import type { Harness } from '../harness.ts';

export const opencode: Harness = {
  name: 'opencode',
  title: 'OpenCode',
  aliases: [],
  command: 'opencode',
};
