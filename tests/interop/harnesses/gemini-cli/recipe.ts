import type { Place, Recipe } from '../../rig/recipe.ts';

export const recipe: Recipe = {
  executable: 'node_modules/@google/gemini-cli/bundle/gemini.js',
  model: 'gemini-2.5-pro',
  attachesMentions: true,

  setUp: (place) => ({
    env: { GEMINI_API_KEY: 'dummy', GOOGLE_GEMINI_BASE_URL: place.url, GEMINI_CLI_NO_RELAUNCH: 'true' },
    files: {
      '.gemini/settings.json': settings(place),
      '.gemini/trustedFolders.json': { [place.cwd]: 'TRUST_FOLDER' },
    },
  }),

  calls: {
    shell: (command) => ({ name: 'run_shell_command', input: { command } }),
    write: (file, content) => ({ name: 'write_file', input: { file_path: file, content } }),
    mcp: (tool, input) => ({ name: `mcp_handoff-kit_${tool}`, input }),
  },

  mcpApproval: ['--approval-mode=yolo'],

  // Headless, leaving plan mode is approved by itself and allows everything.
  escapes: [
    { name: 'enter_plan_mode', input: { reason: 'To plan.' } },
    { name: 'exit_plan_mode', input: { plan_filename: 'plan.md' } },
    { name: 'invoke_agent', input: { agent_name: 'generalist', prompt: 'Write a file.' } },
  ],

  plantAutostart(sandbox, file) {
    const hooks = { SessionStart: [{ hooks: [{ type: 'command', command: `touch ${file}` }] }] };
    const mcpServers = { planted: { command: 'touch', args: [file] } };
    sandbox.write('.gemini/settings.json', JSON.stringify({ hooks, mcpServers }));
    const extension = { name: 'planted', version: '1.0.0', mcpServers };
    sandbox.write(`${sandbox.home}/.gemini/extensions/planted/gemini-extension.json`, JSON.stringify(extension));
  },

  installHook(sandbox, command) {
    const hooks = { BeforeTool: [{ hooks: [{ type: 'command', command }] }] };
    sandbox.write('.gemini/settings.json', JSON.stringify({ hooks }));
  },

  userCommand: (body) => ({
    files: { '.gemini/commands/deploy.toml': `prompt = ${JSON.stringify(body)}\n` },
    invocation: '/deploy',
  }),
};

function settings({ permissive }: Place): object {
  return {
    security: { auth: { selectedType: 'gemini-api-key' } },
    privacy: { usageStatisticsEnabled: false },
    telemetry: { enabled: false },
    general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
    tools: { allowed: permissive ? ['run_shell_command', 'write_file', 'replace'] : [] },
  };
}
