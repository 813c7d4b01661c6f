import path from 'node:path';
import { homeFolder } from '../../lib/places/user-folders.ts';
import type { HarnessSetup } from '../contract/setup.ts';
import { COMMON_SERVERS } from '../hooking/mcp-servers.ts';
import { SHARED_SKILLS } from '../hooking/shared-skills.ts';
import { cursorHome } from './folders.ts';

/**
 * The same in the home folder and in a project. Cursor also reads a fourth folder, another harness's. That is left out,
 * or an install for two harnesses that share no folder would always give Cursor two copies.
 */
const SKILL_FOLDERS = ['.cursor/skills', SHARED_SKILLS, '.claude/skills'];

export const setup: HarnessSetup = {
  variables: ['CURSOR_CONFIG_DIR'],
  userSkills: (surroundings) => SKILL_FOLDERS.map((folder) => path.join(homeFolder(surroundings), folder)),
  projectSkills: SKILL_FOLDERS,
  mcp: {
    ...COMMON_SERVERS,
    userFile: (surroundings) => path.join(cursorHome(surroundings), 'mcp.json'),
    projectFile: '.cursor/mcp.json',
    entry: (command) => ({ type: 'stdio', ...COMMON_SERVERS.entry(command) }),
  },
};
