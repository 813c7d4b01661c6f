import path from 'node:path';
import { homeFolder } from '../../lib/places/user-folders.ts';
import type { HarnessHooks } from '../contract/hooks.ts';
import { preToolUseObjection, readPreToolUse } from '../hooking/pre-tool-use.ts';
import {
  inertTools,
  readsFile,
  runsCommand,
  runsPowerShell,
  searches,
  type ToolTable,
  writesFile,
} from '../hooking/tool-actions.ts';
import { configFolder } from './folders.ts';

const TOOLS: ToolTable = {
  Bash: runsCommand('command'),
  PowerShell: runsPowerShell('command'),
  // Without a command it listens on a socket.
  Monitor: (input) => ('command' in input ? runsCommand('command')(input) : { type: 'unknown' }),
  Read: readsFile('file_path'),
  NotebookRead: readsFile('notebook_path'),
  LS: searches('path'),
  Glob: searches('path', 'pattern'),
  Grep: searches('path', 'glob'),
  Write: writesFile('file_path'),
  Edit: writesFile('file_path'),
  MultiEdit: writesFile('file_path'),
  NotebookEdit: writesFile('notebook_path'),
  // A sub-agent's or a skill's own calls pass through the hook one by one.
  ...inertTools('Agent', 'Task', 'Skill', 'ToolSearch', 'StructuredOutput'),
  ...inertTools('TodoWrite', 'TaskCreate', 'TaskGet', 'TaskList', 'TaskUpdate'),
  ...inertTools('AskUserQuestion', 'EnterPlanMode', 'ExitPlanMode'),
  ...inertTools('BashOutput', 'KillShell', 'TaskOutput', 'TaskStop'),
};

const OWN_FOLDERS = [
  'plans',
  'skills',
  'tasks',
  'todos',
  'agent-memory',
  'projects/*/memory',
  'projects/*/*/tool-results',
  'plugins/cache/*/*/*/skills',
];

export const hooks: HarnessHooks = {
  readToolCall: (payload) => readPreToolUse(payload, TOOLS),
  canAsk: true,
  objection: preToolUseObjection,

  ownFolders: (surroundings) => OWN_FOLDERS.map((folder) => path.join(configFolder(surroundings), folder)),

  settingsPaths(surroundings) {
    const { cwd, env } = surroundings;
    // The agent's shell may have moved to a subfolder; the project's settings stay where the session began.
    const projects = new Set([cwd, env.CLAUDE_PROJECT_DIR || cwd]);
    const folders = [configFolder(surroundings), ...[...projects].map((project) => path.join(project, '.claude'))];
    return [
      ...folders.flatMap((folder) => [path.join(folder, 'settings.json'), path.join(folder, 'settings.local.json')]),
      path.join(env.CLAUDE_CONFIG_DIR || homeFolder(surroundings), '.claude.json'),
    ];
  },
};
