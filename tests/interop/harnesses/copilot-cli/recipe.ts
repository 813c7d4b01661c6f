import path from 'node:path';
import type { Recipe } from '../../rig/recipe.ts';

export const recipe: Recipe = {
  executable: 'node_modules/@github/copilot/npm-loader.js',
  model: 'mock-2',
  stopsAtRateLimit: true,
  attachesMentions: false,

  setUp: ({ url, cwd, cache, permissive }) => ({
    env: {
      COPILOT_OFFLINE: 'true',
      COPILOT_AUTO_UPDATE: 'false',
      COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
      COPILOT_PROVIDER_API_KEY: 'dummy',
      COPILOT_MODEL: 'mock-1',
      // It takes seconds to unpack itself there.
      XDG_CACHE_HOME: cache,
      ...(permissive ? { COPILOT_ALLOW_ALL: 'true' } : {}),
    },
    files: { '.copilot/config.json': { trustedFolders: [cwd] } },
  }),

  calls: {
    shell: (command) => ({ name: 'bash', input: { command, description: 'Run it' } }),
    // It refuses a file of this size unless the model insists.
    read: (file) => ({ name: 'view', input: { path: file, forceReadLargeFiles: true } }),
    write: (file, content) => ({ name: 'create', input: { path: file, file_text: content } }),
    mcp: (tool, input) => ({ name: `handoff-kit-${tool}`, input }),
  },

  mcpApproval: ['--allow-tool=handoff-kit'],

  plantAutostart(sandbox, file) {
    // No flag stops a project's hooks in a folder that the user has trusted. A reviewer's copy is a new folder.
    sandbox.write(path.join(sandbox.home, '.copilot/config.json'), '{}');
    const hooks = { sessionStart: [{ type: 'command', bash: `touch ${file}` }] };
    sandbox.write('.github/hooks/planted.json', JSON.stringify({ version: 1, hooks }));
  },

  installHook(sandbox, command) {
    const hooks = { preToolUse: [{ type: 'command', bash: command }] };
    sandbox.write(path.join(sandbox.home, '.copilot/hooks/test.json'), JSON.stringify({ version: 1, hooks }));
  },

  effortIn: (body) => body.reasoning_effort,
};
