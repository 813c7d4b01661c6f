import type { Harness } from '../harness.ts';

export const copilotCli: Harness = {
  name: 'copilot-cli',
  title: 'GitHub Copilot CLI',
  aliases: ['copilot'],
  command: 'copilot',
};
