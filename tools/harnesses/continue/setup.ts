import path from 'node:path';
import type { HarnessSetup } from '../contract/setup.ts';
import { COMMON_SERVERS } from '../hooking/mcp-servers.ts';
import { continueFolder } from './folders.ts';

export const setup: HarnessSetup = {
  variables: ['CONTINUE_GLOBAL_DIR'],
  userSkills: (surroundings) => [path.join(continueFolder(surroundings), 'skills')],
  projectSkills: ['.continue/skills', '.claude/skills'],
  mcp: {
    ...COMMON_SERVERS,
    syntax: 'yaml',
    userFile: (surroundings) => path.join(continueFolder(surroundings), 'config.yaml'),
    // Without the file Continue uses default models, and a new one would take those away.
    mustExist: true,
  },
};
