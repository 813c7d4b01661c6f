import path from 'node:path';
import { homeFolder, type Surroundings, xdgConfigFolder } from '../../lib/places/user-folders.ts';
import type { HarnessSetup } from '../contract/setup.ts';
import { COMMON_SERVERS } from '../hooking/mcp-servers.ts';
import { SHARED_SKILLS } from '../hooking/shared-skills.ts';

const CONFIG_FILE = 'crush.json';

export const setup: HarnessSetup = {
  variables: ['CRUSH_GLOBAL_DATA'],
  userSkills,
  projectSkills: ['.crush/skills', SHARED_SKILLS, '.claude/skills', '.cursor/skills'],
  mcp: {
    ...COMMON_SERVERS,
    section: 'mcp',
    userFile: (surroundings) =>
      path.join(surroundings.env.CRUSH_GLOBAL_CONFIG || xdgConfigFolder(surroundings, 'crush'), CONFIG_FILE),
    projectFile: CONFIG_FILE,
    entry: (command) => ({ type: 'stdio', ...COMMON_SERVERS.entry(command) }),
  },
};

function userSkills(surroundings: Surroundings): string[] {
  const chosen = surroundings.env.CRUSH_SKILLS_DIR;
  if (chosen) return [chosen];
  const shared = [SHARED_SKILLS, '.claude/skills'].map((folder) => path.join(homeFolder(surroundings), folder));
  return [path.join(xdgConfigFolder(surroundings, 'crush'), 'skills'), ...shared];
}
