import path from 'node:path';
import { asStrings, type JsonObject } from '../../lib/json/json.ts';
import type { HarnessHooks, ToolAction } from '../contract/hooks.ts';
import { runsCommandIn } from '../families/gemini-cli/shell-in-folder.ts';
import { readPreToolUse } from '../hooking/pre-tool-use.ts';
import { inertTools, inNativeShell, readsFile, searches, type ToolTable, writesFile } from '../hooking/tool-actions.ts';
import { configFolder, geminiHome } from './folders.ts';

const TOOLS: ToolTable = {
  run_shell_command: runsCommandIn('dir_path'),
  read_file: readsFile('file_path'),
  read_many_files: readsMatches,
  list_directory: searches('dir_path'),
  glob: searches('dir_path', 'pattern'),
  grep_search: searches('dir_path', 'include_pattern'),
  search_file_content: searches('dir_path', 'include'),
  write_file: writesFile('file_path'),
  replace: writesFile('file_path'),
  // A sub-agent's or a skill's own calls pass through the hook one by one.
  ...inertTools('invoke_agent', 'complete_task', 'activate_skill', 'get_internal_docs', 'update_topic', 'save_memory'),
  ...inertTools('write_todos', 'tracker_create_task', 'tracker_update_task', 'tracker_add_dependency'),
  ...inertTools('tracker_get_task', 'tracker_list_tasks', 'tracker_visualize'),
  ...inertTools('ask_user', 'enter_plan_mode', 'exit_plan_mode', 'list_background_processes', 'read_background_output'),
};

const OWN_FOLDERS = [
  'GEMINI.md',
  'skills',
  'extensions/*/skills',
  'tmp/*/memory',
  'tmp/*/plans',
  'tmp/*/*/plans',
  'tmp/*/tool-outputs',
];

/** The event is `BeforeTool`. Its input has the fields of `PreToolUse`, but the decision stands at the top level. */
export const hooks: HarnessHooks = {
  readToolCall: (payload) => inNativeShell(readPreToolUse(payload, TOOLS)),
  // On `ask` a headless run ends on the spot, with exit code 0 and no answer.
  canAsk: false,
  objection: (_decision, reason) => ({ decision: 'deny', reason }),

  ownFolders: (surroundings) => [
    ...OWN_FOLDERS.map((folder) => path.join(configFolder(surroundings), folder)),
    path.join(geminiHome(surroundings), '.agents', 'skills'),
  ],

  settingsPaths(surroundings) {
    const config = configFolder(surroundings);
    const folders = [config, path.join(surroundings.cwd, '.gemini')];
    // A folder that is not trusted runs no hooks, and `.env` can say so too.
    const files = ['settings.json', '.env'];
    return [
      ...folders.flatMap((folder) => files.map((file) => path.join(folder, file))),
      path.join(config, 'trustedFolders.json'),
    ];
  },
};

function readsMatches({ include, paths }: JsonObject): ToolAction {
  const actions = asStrings([include, paths].flat()).map((glob) => searches('folder', 'glob')({ glob }));
  return {
    type: 'files',
    reads: actions.flatMap((action) => (action.type === 'files' ? action.reads : [])),
    writes: [],
  };
}
