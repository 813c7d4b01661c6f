import path from 'node:path';
import type { HarnessSetup } from '../setup.ts';
import { SHARED_SKILLS, sharedUserSkills } from '../shared-skills.ts';
import { agentFolder } from './folders.ts';

export const setup: HarnessSetup = {
  userSkills: (surroundings) => [path.join(agentFolder(surroundings), 'skills'), sharedUserSkills(surroundings)],
  projectSkills: ['.pi/skills', SHARED_SKILLS],
};
