import path from 'node:path';
import type { HarnessSetup } from '../contract/setup.ts';
import { COMMON_SERVERS, untilTrusted } from '../hooking/mcp-servers.ts';
import { COMMON_EVENTS, COMMON_PROTOCOL } from '../hooking/session-hooks.ts';
import { SHARED_SKILLS } from '../hooking/shared-skills.ts';
import { codexHome, userSkillFolders } from './folders.ts';

export const setup: HarnessSetup = {
  variables: ['CODEX_HOME'],
  userSkills: userSkillFolders,
  projectSkills: ['.codex/skills', SHARED_SKILLS],
  hooks: {
    ...COMMON_PROTOCOL,
    userFile: (surroundings) => path.join(codexHome(surroundings), 'hooks.json'),
    projectFile: '.codex/hooks.json',
    events: COMMON_EVENTS,
    obstacle: () => 'Codex skips a new or changed hook, in silence, until you trust it: start "codex" and approve it.',
  },
  mcp: {
    ...COMMON_SERVERS,
    userFile: (surroundings) => path.join(codexHome(surroundings), 'config.toml'),
    projectFile: '.codex/config.toml',
    syntax: 'toml',
    section: 'mcp_servers',
    variablesKey: 'env_vars',
    obstacle: untilTrusted('Codex'),
  },
};
