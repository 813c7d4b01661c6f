import path from 'node:path';
import { homeFolder } from '../../lib/places/user-folders.ts';
import type { HarnessSetup } from '../contract/setup.ts';
import { SHARED_SKILLS, sharedUserSkills } from '../hooking/shared-skills.ts';

/** Another harness's folder, which OpenCode reads too. */
const BORROWED_SKILLS = '.claude/skills';

export const setup: HarnessSetup = {
  userSkills(surroundings) {
    const home = homeFolder(surroundings);
    const config = surroundings.env.XDG_CONFIG_HOME || path.join(home, '.config');
    return [path.join(config, 'opencode', 'skills'), sharedUserSkills(surroundings), path.join(home, BORROWED_SKILLS)];
  },
  projectSkills: ['.opencode/skills', SHARED_SKILLS, BORROWED_SKILLS],
};
