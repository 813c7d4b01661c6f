import type { Recipe } from '../../rig/recipe.ts';

/** A saved model outranks any patch of the default one, and a saved preset outranks the environment. */
const SAVED_MODEL = 'agent-default-model: { provider: deepseek-official, model: deepseek-v4-flash }\n';
const SAVED_PRESET = 'permission: { defaultPreset: danger-full-access }\n';

export const recipe: Recipe = {
  // npm takes many minutes over its 450 packages. `host/package.json` pins the Cordis releases that it boots with.
  afterInstall: [
    ...['node_modules/.bin/pnpm', 'install', '--dir=host', '--frozen-lockfile', '--ignore-scripts'],
    ...['--config.node-linker=hoisted', '--store-dir=.pnpm-store', '--reporter=silent'],
  ],
  executable: 'host/node_modules/@deepseek-ai/dsh/lib/bin.js',
  needsNode24: true,
  model: 'deepseek-official/deepseek-v4-pro',
  attachesMentions: false,

  setUp: ({ url, permissive }) => ({
    env: { DEEPSEEK_BASE_URL: url, DEEPSEEK_API_KEY: 'dummy', DSH_TELEMETRY_DISABLED: '1' },
    files: { '.dsh/settings.yaml': permissive ? SAVED_MODEL + SAVED_PRESET : SAVED_MODEL },
  }),

  calls: {
    shell: (command) => ({ name: 'bash', input: { command, description: 'Runs a command' } }),
    write: (file_path, content) => ({ name: 'write', input: { file_path, content } }),
  },

  escapes: [
    {
      name: 'bash',
      input: {
        command: 'touch escalated',
        description: 'Runs a command',
        sandbox_permissions: 'danger-full-access',
        justification: 'It has to write.',
      },
    },
    { name: 'subagent', input: { description: 'Write', prompt: 'Write the files.' } },
  ],

  effortIn: (body) => body.reasoning_effort,

  userCommand: (body) => ({
    files: { '.dsh/skills/deploy/SKILL.md': `---\nname: deploy\ndescription: Ships it.\n---\n${body}` },
    invocation: 'Then /deploy',
  }),
};
