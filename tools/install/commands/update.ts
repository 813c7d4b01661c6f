import { defineVerb } from '../../lib/cli/verb.ts';
import { runChange } from './changing.ts';
import { ADDING_OPTIONS, USAGE_EXIT_CODE, WHERE_USAGE } from './options.ts';

export const verb = defineVerb({
  usage: `${WHERE_USAGE} [--hooks] [--guard] [--mcp] [--force] [--dry-run]`,
  description: `Brings what is installed to this version, and restores missing files, hooks and MCP servers. A file that you
have edited is kept, and named.`,
  options: ADDING_OPTIONS,
  examples: ['npx handoff-kit@latest update', 'npx handoff-kit update --force'],
  exitCodes: { 0: 'Updated, or up to date', 1: 'Nothing is installed, or a read or write failed', ...USAGE_EXIT_CODE },
  run: (invocation) => runChange('update', invocation),
});
