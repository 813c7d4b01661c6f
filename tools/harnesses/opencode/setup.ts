import path from 'node:path';
import { homeFolder } from '../../lib/places/user-folders.ts';
import type { HarnessSetup } from '../contract/setup.ts';
import { SHARED_SKILLS, sharedUserSkills } from '../hooking/shared-skills.ts';
import { configFolder } from './folders.ts';
import { mcp } from './mcp.ts';

/** Another harness's folder, which OpenCode reads too. */
const BORROWED_SKILLS = '.claude/skills';

export const setup: HarnessSetup = {
  variables: ['XDG_CONFIG_HOME', 'XDG_DATA_HOME', 'OPENCODE_DB'],
  userSkills: (surroundings) => [
    path.join(configFolder(surroundings), 'skills'),
    sharedUserSkills(surroundings),
    path.join(homeFolder(surroundings), BORROWED_SKILLS),
  ],
  projectSkills: ['.opencode/skills', SHARED_SKILLS, BORROWED_SKILLS],
  mcp,
};
