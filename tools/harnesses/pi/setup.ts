import path from 'node:path';
import type { HarnessSetup } from '../contract/setup.ts';
import { COMMON_SERVERS, untilTrusted } from '../hooking/mcp-servers.ts';
import { SHARED_SKILLS, sharedUserSkills } from '../hooking/shared-skills.ts';
import { agentFolder } from './folders.ts';

export const setup: HarnessSetup = {
  variables: ['PI_CODING_AGENT_DIR', 'PI_CODING_AGENT_SESSION_DIR'],
  userSkills: (surroundings) => [path.join(agentFolder(surroundings), 'skills'), sharedUserSkills(surroundings)],
  projectSkills: ['.pi/skills', SHARED_SKILLS],
  mcp: {
    ...COMMON_SERVERS,
    userFile: (surroundings) => path.join(agentFolder(surroundings), 'mcp.json'),
    projectFile: '.pi/mcp.json',
    obstacle: untilTrusted('pi'),
  },
};
