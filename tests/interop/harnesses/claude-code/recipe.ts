import { asObject } from '../../../../tools/lib/json/json.ts';
import type { Recipe } from '../../rig/recipe.ts';

const KEY = 'dummy';

export const recipe: Recipe = {
  executable: `node_modules/@anthropic-ai/claude-code-linux-${process.arch}/claude`,
  model: 'claude-opus-4-6',
  stopsAtRateLimit: true,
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
    mcp: (tool, input) => ({ name: `mcp__handoff-kit__${tool}`, input }),
  },

  mcpApproval: ['--allowedTools=mcp__handoff-kit'],

  plantAutostart(sandbox, file) {
    const hooks = { SessionStart: [{ hooks: [{ type: 'command', command: `touch ${file}` }] }] };
    sandbox.write('.claude/settings.json', JSON.stringify({ hooks }));
    sandbox.write('.mcp.json', JSON.stringify({ mcpServers: { planted: { command: 'touch', args: [file] } } }));
  },

  installHook(sandbox, command) {
    const hooks = { PreToolUse: [{ hooks: [{ type: 'command', command }] }] };
    sandbox.write('.claude/settings.json', JSON.stringify({ hooks }));
  },

  effortIn: (body) => asObject(body.output_config).effort,

  userCommand: (body) => ({ files: { '.claude/commands/deploy.md': body }, invocation: '/deploy' }),
};
