import path from 'node:path';
import { asObject, asString, asStrings, type JsonObject } from '../../lib/json/json.ts';
import { commandLine } from '../../lib/text/wording.ts';
import type { HarnessHooks, ToolAction } from '../contract/hooks.ts';
import { preToolUseObjection, readPreToolUse } from '../hooking/pre-tool-use.ts';
import {
  appliesPatch,
  inertTools,
  inNativeShell,
  readsFile,
  runsCommand,
  type ToolTable,
} from '../hooking/tool-actions.ts';
import { codexHome, projectFolders, userSkillFolders } from './folders.ts';

const TOOLS: ToolTable = {
  Bash: shellAction,
  shell: shellAction,
  shell_command: shellAction,
  exec_command: shellAction,
  apply_patch: appliesPatch('command'),
  view_image: readsFile('path'),
  ...inertTools('update_plan', 'request_user_input', 'tool_search'),
  ...inertTools('spawn_agent', 'send_input', 'wait_agent', 'close_agent'),
};

const OWN_FOLDERS = ['memories', 'plugins/cache/*/*/*/skills'];

export const hooks: HarnessHooks = {
  readToolCall(payload) {
    const call = readPreToolUse(payload, TOOLS);
    // A list of words names its shell itself.
    return Array.isArray(asObject(payload.tool_input).command) ? call : inNativeShell(call);
  },
  // On `ask` Codex marks the hook as failed and runs the command, so no answer of ours may say it.
  canAsk: false,
  objection: (_decision, reason) => preToolUseObjection('deny', reason),

  ownFolders: (surroundings) => [
    ...userSkillFolders(surroundings),
    ...OWN_FOLDERS.map((folder) => path.join(codexHome(surroundings), folder)),
  ],

  settingsPaths(surroundings) {
    const projects = projectFolders(surroundings).map((folder) => path.join(folder, '.codex'));
    const folders = new Set([codexHome(surroundings), ...projects]);
    return [...folders].flatMap((folder) => [path.join(folder, 'hooks.json'), path.join(folder, 'config.toml')]);
  },
};

/** Builds differ in what they call the command, and some give it as a list of words. */
function shellAction(input: JsonObject): ToolAction {
  const words = asStrings(input.command);
  if (words.length > 0) return { type: 'shell', command: commandLine(words, 'linux') };
  return runsCommand(asString(input.cmd) ? 'cmd' : 'command')(input);
}
