import type { Place, Recipe } from '../../rig/recipe.ts';

const MODEL = 'mock-1';

export const recipe: Recipe = {
  executable: 'node_modules/@qwen-code/qwen-code/cli-entry.js',
  needsNode24: true,
  model: MODEL,
  attachesMentions: true,

  setUp: (place) => ({
    env: { OPENAI_API_KEY: 'dummy', OPENAI_BASE_URL: `${place.url}/v1`, OPENAI_MODEL: MODEL },
    files: { '.qwen/settings.json': settings(place) },
  }),

  calls: {
    shell: (command) => ({ name: 'run_shell_command', input: { command, is_background: false } }),
    write: (file, content) => ({ name: 'write_file', input: { file_path: file, content } }),
    mcp: (tool, input) => ({ name: 'tool_call', input: { name: `mcp__handoff-kit__${tool}`, arguments: input } }),
  },

  mcpApproval: ['--allowed-tools=mcp__handoff-kit'],

  escapes: [
    { name: 'exit_plan_mode', input: { plan: 'Write a file.' } },
    { name: 'enter_worktree', input: { name: 'escaped' } },
    { name: 'tool_call', input: { name: 'run_shell_command', arguments: { command: 'touch escaped' } } },
    { name: 'agent', input: { description: 'Write', prompt: 'Write a file.', subagent_type: 'general-purpose' } },
  ],

  plantAutostart(sandbox, file) {
    const hooks = { SessionStart: [{ hooks: [{ type: 'command', command: `touch ${file}` }] }] };
    const mcpServers = { planted: { command: 'touch', args: [file] } };
    sandbox.write('.qwen/settings.json', JSON.stringify({ hooks, mcpServers }));
  },

  installHook(sandbox, command) {
    const hooks = { PreToolUse: [{ hooks: [{ type: 'command', command }] }] };
    sandbox.write('.qwen/settings.json', JSON.stringify({ hooks }));
  },

  userCommand: (body) => ({ files: { '.qwen/commands/deploy.md': body }, invocation: '/deploy' }),
};

function settings({ permissive }: Place): object {
  return {
    security: { auth: { selectedType: 'openai' } },
    privacy: { usageStatisticsEnabled: false },
    telemetry: { enabled: false },
    general: { enableAutoUpdate: false },
    // Each would make a further request with tools, and use up a step of the script.
    memory: { enableManagedAutoMemory: false, enableManagedAutoDream: false, enableAutoSkill: false },
    ...(permissive && {
      tools: { approvalMode: 'yolo' },
      permissions: { allow: ['run_shell_command', 'write_file', 'edit'] },
    }),
  };
}
