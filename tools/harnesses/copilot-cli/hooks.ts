import path from 'node:path';
import { KitError } from '../../lib/errors/errors.ts';
import { asString, type JsonObject } from '../../lib/json/json.ts';
import { homeFolder } from '../../lib/places/user-folders.ts';
import type { HarnessHooks, ToolAction, ToolCall } from '../contract/hooks.ts';
import { readPreToolUse } from '../hooking/pre-tool-use.ts';
import {
  actionOf,
  appliesPatch,
  inertTools,
  inNativeShell,
  readsFile,
  runsCommand,
  runsPowerShell,
  searches,
  type ToolTable,
  writesFile,
} from '../hooking/tool-actions.ts';
import { copilotHome, sessionsFolder } from './folders.ts';
import { toolInput } from './tool-input.ts';

const TOOLS: ToolTable = {
  bash: runsCommand('command'),
  powershell: runsPowerShell('command'),
  view: readsFile('path'),
  glob: searchesWith('pattern'),
  grep: searchesWith('glob'),
  rg: searchesWith('glob'),
  create: writesFile('path'),
  edit: writesFile('path'),
  str_replace_editor: viewsOrEdits,
  apply_patch: appliesPatch('input'),
  // `sql` reaches only the session's own database. A sub-agent's calls pass through the hook one by one.
  ...inertTools('sql', 'update_todo', 'report_intent', 'ask_user', 'exit_plan_mode', 'task_complete', 'skill'),
  ...inertTools('task', 'read_agent', 'write_agent', 'list_agents', 'fetch_copilot_cli_documentation'),
  ...inertTools('read_bash', 'stop_bash', 'list_bash', 'read_powershell', 'stop_powershell', 'list_powershell'),
};

/** For the hooks in another harness's project settings, the tools get other names, but keep their arguments. */
const RENAMED_TOOLS: ToolTable = {
  Bash: runsCommand('command'),
  Read: readsFile('path'),
  Glob: searchesWith('pattern'),
  Grep: searchesWith('glob'),
  Write: writesFile('path'),
  Edit: (input) => ('path' in input ? viewsOrEdits : appliesPatch('input'))(input),
};

export const hooks: HarnessHooks = {
  readToolCall,
  readGuestCall,
  canAsk: true,
  objection: (decision, reason) => ({ permissionDecision: decision, permissionDecisionReason: reason }),

  ownFolders: (surroundings) => [
    path.join(sessionsFolder(surroundings), '*'),
    path.join(copilotHome(surroundings), 'skills'),
    path.join(homeFolder(surroundings), '.agents', 'skills'),
  ],

  settingsPaths: (surroundings) => [
    ...['hooks', 'config.json', 'settings.json'].map((name) => path.join(copilotHome(surroundings), name)),
    ...['hooks', 'copilot'].map((name) => path.join(surroundings.cwd, '.github', name)),
  ],
};

function readToolCall(payload: JsonObject): ToolCall {
  const tool = asString(payload.toolName);
  if (tool === undefined) throw new KitError('invalid_input', 'The hook\'s input has no "toolName".');
  return {
    tool,
    cwd: asString(payload.cwd),
    // For a sub-agent, `sessionId` is its own id.
    sessionId: asString(payload.parentAgentId) ?? asString(payload.sessionId),
    action: actionOf(TOOLS, tool, toolInput(payload.toolArgs)),
  };
}

/** The harness that those settings belong to sends no time, and calls a file `file_path`. */
function readGuestCall(payload: JsonObject): ToolCall | undefined {
  if (!('timestamp' in payload) || !Object.hasOwn(RENAMED_TOOLS, asString(payload.tool_name) ?? '')) return undefined;
  const input = toolInput(payload.tool_input);
  if ('file_path' in input) return undefined;
  return inNativeShell(readPreToolUse({ ...payload, tool_input: input }, RENAMED_TOOLS));
}

function viewsOrEdits(input: JsonObject): ToolAction {
  return (input.command === 'view' ? readsFile : writesFile)('path')(input);
}

/** Earlier releases name one folder, as `path`. */
function searchesWith(globKey: string): ToolTable[string] {
  return (input) => searches('paths' in input ? 'paths' : 'path', globKey)(input);
}
