import { defineVerb } from '../../lib/cli/verb.ts';
import { runChange } from './changing.ts';
import { ADDING_OPTIONS, WHERE_USAGE } from './options.ts';

export const verb = defineVerb({
  usage: `${WHERE_USAGE} [--hooks] [--guard] [--mcp] [--force] [--dry-run]`,
  description: `Installs the skill for the harnesses that you name, or else for those that are found. The copy runs by itself,
offline, with nothing of ours on the PATH. What is installed already stays, and a second run changes nothing.`,
  options: ADDING_OPTIONS,
  examples: ['npx handoff-kit', 'npx handoff-kit --harness HARNESS --hooks', 'npx handoff-kit --project --dry-run'],
  exitCodes: {
    0: 'Installed, or there already',
    1: "A write failed, or a harness's settings could not be read or edited",
    2: 'Bad arguments, or no harness was named or found',
  },
  run: (invocation) => runChange('install', invocation),
});
