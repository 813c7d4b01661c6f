import type { Harness } from '../harness.ts';

export const geminiCli: Harness = {
  name: 'gemini-cli',
  title: 'Gemini CLI',
  aliases: ['gemini'],
  command: 'gemini',
};
