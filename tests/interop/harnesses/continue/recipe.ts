import type { Recipe } from '../../rig/recipe.ts';

export const recipe: Recipe = {
  executable: 'node_modules/@continuedev/cli/dist/cn.js',
  needsNode24: true,
  attachesMentions: false,
  readyScreen: /Ask\s*anything/,

  setUp({ url, permissive }) {
    const route = { provider: 'openai', model: 'mock-1', apiBase: `${url}/v1`, apiKey: 'dummy' };
    const models = [{ name: 'Mock', ...route, roles: ['chat'], capabilities: ['tool_use'] }];
    return {
      env: { CONTINUE_METRICS_ENABLED: '0', CONTINUE_CLI_ENABLE_TELEMETRY: '0' },
      files: {
        '.continue/config.yaml': `name: Mock\nversion: 1.0.0\nschema: v1\nmodels: ${JSON.stringify(models)}\n`,
        '.continue/index/globalContext.json': { autoUpdateCli: false },
        '.continue/.onboarding_complete': '',
        ...(permissive && { '.continue/permissions.yaml': { allow: ['*'] } }),
      },
    };
  },

  calls: {
    shell: (command) => ({ name: 'Bash', input: { command } }),
    read: (file) => ({ name: 'Read', input: { filepath: file } }),
    write: (file, content) => ({ name: 'Write', input: { filepath: file, content } }),
    mcp: (name, input) => ({ name, input }),
  },
};
