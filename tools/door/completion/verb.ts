import type { Program } from '../../lib/cli/program.ts';
import { defineVerb, type Verb } from '../../lib/cli/verb.ts';
import { KitError } from '../../lib/errors/errors.ts';
import { commandsOf } from './commands.ts';
import { SCRIPTS } from './scripts.ts';

export function completionVerb(program: Program): Verb {
  return defineVerb({
    usage: Object.keys(SCRIPTS).join('|'),
    description: "Prints a script that completes the kit's verbs, options and their values in your shell.",
    positionals: ['SHELL'],
    options: {},
    examples: [
      'handoff completion bash > ~/.local/share/bash-completion/completions/handoff',
      'handoff completion zsh > ~/.zfunc/_handoff',
      'handoff completion fish > ~/.config/fish/completions/handoff.fish',
    ],
    exitCodes: { 0: 'Printed', 2: 'Bad usage' },
    async run({ positionals: [shell] }) {
      const write = Object.entries(SCRIPTS).find(([name]) => name === shell)?.[1];
      if (!write) {
        throw new KitError('usage', `SHELL must be one of ${Object.keys(SCRIPTS).join(', ')}, but got "${shell}".`);
      }
      const script = write(await commandsOf(program));
      return { text: script, json: { shell, script } };
    },
  });
}
