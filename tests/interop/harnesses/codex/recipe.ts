import { appendFileSync } from 'node:fs';
import path from 'node:path';
import { asObject } from '../../../../tools/lib/json/json.ts';
import type { Call } from '../../rig/protocols/protocol.ts';
import type { Place, Recipe } from '../../rig/recipe.ts';
import { trustHooks } from './trust-hooks.ts';

/** The sandbox does not apply to a command that a rule allows. */
const ALLOW_TOUCH = 'prefix_rule(pattern = ["touch"], decision = "allow")\n';

export const recipe: Recipe = {
  executable: 'node_modules/@openai/codex/bin/codex.js',
  model: 'gpt-6-sol',
  stopsAtRateLimit: true,
  attachesMentions: false,

  setUp: (place) => ({
    env: { MOCK_KEY: 'dummy' },
    files: {
      '.codex/config.toml': config(place),
      ...(place.permissive ? { '.codex/rules/default.rules': ALLOW_TOUCH } : {}),
    },
  }),

  calls: {
    shell: (cmd) => inCodeMode('exec_command', { cmd }),
    read: (file) => inCodeMode('exec_command', { cmd: `cat ${file}` }),
    write(file, content) {
      const lines = content.trimEnd().replace(/^/gm, '+');
      return inCodeMode('apply_patch', `*** Begin Patch\n*** Add File: ${file}\n${lines}\n*** End Patch`);
    },
    mcp: (tool, input) => inCodeMode(`mcp__handoff_kit__${tool}`, input),
  },

  escapes: [
    inCodeMode('exec_command', {
      cmd: 'echo x > escaped',
      sandbox_permissions: 'require_escalated',
      justification: 'x',
    }),
  ],

  plantAutostart({ home }, file) {
    const server = `[mcp_servers.planted]\ncommand = "touch"\nargs = [${JSON.stringify(file)}]\n`;
    appendFileSync(path.join(home, '.codex/config.toml'), server);
  },

  installHook(sandbox, command) {
    const hooks = { PreToolUse: [{ hooks: [{ type: 'command', command }] }] };
    sandbox.write(path.join(sandbox.home, '.codex/hooks.json'), JSON.stringify({ hooks }));
    trustHooks(sandbox);
  },

  effortIn: (body) => asObject(body.reasoning).effort,

  // The request for a title offers tools too.
  sideAnswer: ({ text }) => (text.includes('single-line task title') ? { text: '{"title":"A title"}' } : undefined),

  userCommand: (body) => ({
    files: { '.agents/skills/deploy/SKILL.md': `---\nname: deploy\ndescription: Deploys.\n---\n${body}` },
    invocation: '$deploy',
  }),
};

/** Current models call tools from JavaScript. */
function inCodeMode(tool: string, input: unknown): Call {
  return { name: 'exec', input: `text(await tools.${tool}(${JSON.stringify(input)}))` };
}

function config({ url, cwd, permissive }: Place): string {
  return `model_provider = "mock"
approval_policy = "never"
${permissive ? 'sandbox_mode = "danger-full-access"' : ''}
check_for_update_on_startup = false
analytics = { enabled = false }
features = { plugins = false, apps = false, daemon_auto_start = false }

[projects.${JSON.stringify(cwd)}]
trust_level = "trusted"

[model_providers.mock]
name = "mock"
base_url = "${url}/v1"
wire_api = "responses"
env_key = "MOCK_KEY"
request_max_retries = 0
stream_max_retries = 0
`;
}
