import type { Harness } from '../harness.ts';

export const dsh: Harness = {
  name: 'dsh',
  title: 'DeepSeek Harness',
  aliases: ['deepseek'],
  command: 'dsh',
};
