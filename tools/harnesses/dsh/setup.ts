import path from 'node:path';
import type { HarnessSetup } from '../contract/setup.ts';
import { SHARED_SKILLS, sharedUserSkills } from '../hooking/shared-skills.ts';
import { dshHome } from './store.ts';

export const setup: HarnessSetup = {
  variables: ['DSH_HOME'],
  userSkills: (surroundings) => [path.join(dshHome(surroundings), 'skills'), sharedUserSkills(surroundings)],
  projectSkills: ['.dsh/skills', SHARED_SKILLS],
};
