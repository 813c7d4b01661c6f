import type { Recipe } from '../../rig/recipe.ts';

const KEY = 'dummy';

export const recipe: Recipe = {
  executable: `node_modules/@anthropic-ai/claude-code-linux-${process.arch}/claude`,
  model: 'claude-sonnet-4-5',
  attachesMentions: true,

  setUp: ({ url, cwd, permissive }) => ({
    env: {
      CLAUDE_CODE_MAX_RETRIES: '0',
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      DISABLE_AUTOUPDATER: '1',
      DISABLE_ERROR_REPORTING: '1',
      DISABLE_TELEMETRY: '1',
    },
    files: {
      '.claude.json': {
        hasCompletedOnboarding: true,
        customApiKeyResponses: { approved: [KEY] },
        projects: { [cwd]: { hasTrustDialogAccepted: true } },
      },
      // The way to the model is in the settings, which a locked-down run ignores unless we pass it back in.
      '.claude/settings.json': {
        env: { ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: KEY },
        permissions: { allow: permissive ? ['Bash', 'Write', 'Edit'] : [] },
      },
    },
  }),

  calls: {
    shell: (command) => ({ name: 'Bash', input: { command } }),
    write: (file, content) => ({ name: 'Write', input: { file_path: file, content } }),
  },

  userCommand: (body) => ({ files: { '.claude/commands/deploy.md': body }, invocation: '/deploy' }),
};
