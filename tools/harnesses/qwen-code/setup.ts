import path from 'node:path';
import type { HarnessSetup } from '../contract/setup.ts';
import { COMMON_EVENTS, COMMON_PROTOCOL, entryInMilliseconds } from '../hooking/session-hooks.ts';
import { SHARED_SKILLS, sharedUserSkills } from '../hooking/shared-skills.ts';
import { configFolder } from './folders.ts';

export const setup: HarnessSetup = {
  userSkills: (surroundings) => [path.join(configFolder(surroundings), 'skills'), sharedUserSkills(surroundings)],
  projectSkills: ['.qwen/skills', SHARED_SKILLS],
  hooks: {
    ...COMMON_PROTOCOL,
    userFile: (surroundings) => path.join(configFolder(surroundings), 'settings.json'),
    projectFile: '.qwen/settings.json',
    events: COMMON_EVENTS,
    // A timeout is in seconds, but from 1000 up in milliseconds.
    entry: entryInMilliseconds,
  },
};
