import type { Harness } from '../harness.ts';

export const qwenCode: Harness = {
  name: 'qwen-code',
  title: 'Qwen Code',
  aliases: ['qwen'],
  command: 'qwen',
};
