import type { Harness } from '../harness.ts';

export const codex: Harness = {
  name: 'codex',
  title: 'Codex',
  aliases: ['codex-cli'],
  command: 'codex',
};
