import path from 'node:path';
import type { HarnessSetup } from '../contract/setup.ts';
import { SHARED_SKILLS, sharedUserSkills } from '../hooking/shared-skills.ts';
import { agentFolder } from './folders.ts';

export const setup: HarnessSetup = {
  userSkills: (surroundings) => [path.join(agentFolder(surroundings), 'skills'), sharedUserSkills(surroundings)],
  projectSkills: ['.pi/skills', SHARED_SKILLS],
};
