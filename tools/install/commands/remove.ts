import { defineVerb } from '../../lib/cli/verb.ts';
import { runChange } from './changing.ts';
import { ADDING_OPTIONS, USAGE_EXIT_CODE, WHERE_USAGE } from './options.ts';

export const verb = defineVerb({
  usage: `${WHERE_USAGE} [--hooks] [--guard] [--mcp] [--force] [--dry-run]`,
  description: `Takes away the skill, its hooks and its MCP server. Your handoffs, reviews and settings stay, and so does any
file that you have added to the skill or edited in it.`,
  options: {
    ...ADDING_OPTIONS,
    hooks: { type: 'boolean', help: 'Only the hooks that capture' },
    guard: { type: 'boolean', help: 'Only the permission hook' },
    mcp: { type: 'boolean', help: 'Only the MCP server' },
    force: { type: 'boolean', help: 'Also the files of ours that you have edited' },
  },
  examples: ['npx handoff-kit remove', 'npx handoff-kit remove --harness HARNESS --guard'],
  exitCodes: { 0: 'Removed, or there was nothing', 1: 'A read or write failed', ...USAGE_EXIT_CODE },
  run: (invocation) => runChange('remove', invocation),
});
