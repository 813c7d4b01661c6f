import path from 'node:path';
import { homeFolder, type Surroundings } from '../../lib/places/user-folders.ts';

/** The folder that most harnesses read beside their own, in the home folder and in a project. */
export const SHARED_SKILLS = '.agents/skills';

export function sharedUserSkills(surroundings: Surroundings): string {
  return path.join(homeFolder(surroundings), SHARED_SKILLS);
}
