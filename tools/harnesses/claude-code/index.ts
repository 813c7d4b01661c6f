import type { Harness } from '../harness.ts';

export const claudeCode: Harness = {
  name: 'claude-code',
  title: 'Claude Code',
  aliases: ['claude'],
  command: 'claude',
};
