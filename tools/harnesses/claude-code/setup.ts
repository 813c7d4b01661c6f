import path from 'node:path';
import type { HarnessSetup } from '../contract/setup.ts';
import { COMMON_EVENTS, COMMON_PROTOCOL } from '../hooking/session-hooks.ts';
import { readHarnessJson } from '../hooking/settings-file.ts';
import { configFolder } from './folders.ts';
import { mcp } from './mcp.ts';

export const setup: HarnessSetup = {
  variables: ['CLAUDE_CONFIG_DIR'],
  userSkills: (surroundings) => [path.join(configFolder(surroundings), 'skills')],
  projectSkills: ['.claude/skills'],
  hooks: {
    ...COMMON_PROTOCOL,
    userFile: (surroundings) => path.join(configFolder(surroundings), 'settings.json'),
    projectFile: '.claude/settings.json',
    events: COMMON_EVENTS,
    obstacle: (file) =>
      readHarnessJson(file).disableAllHooks === true
        ? `Claude Code runs no hook while "disableAllHooks" is set in ${file}.`
        : undefined,
  },
  mcp,
};
