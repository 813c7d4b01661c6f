import path from 'node:path';
import { asString } from '../../lib/json/json.ts';
import type { HarnessSetup } from '../contract/setup.ts';
import { COMMON_SERVERS, untilTrusted } from '../hooking/mcp-servers.ts';
import { SHARED_SKILLS, sharedUserSkills } from '../hooking/shared-skills.ts';
import { copilotHome } from './folders.ts';

export const setup: HarnessSetup = {
  variables: ['COPILOT_HOME'],
  userSkills: (surroundings) => [path.join(copilotHome(surroundings), 'skills'), sharedUserSkills(surroundings)],
  projectSkills: ['.github/skills', SHARED_SKILLS, '.claude/skills'],
  hooks: {
    userFile: (surroundings) => path.join(copilotHome(surroundings), 'hooks', 'handoff-kit.json'),
    projectFile: '.github/hooks/handoff-kit.json',
    ownFile: { version: 1 },
    // No event follows a compaction, so it is noticed at the next prompt.
    events: {
      agentStop: 'stop',
      preCompact: 'capture',
      sessionEnd: 'capture',
      userPromptSubmitted: 'prompt',
      preToolUse: 'guard',
    },
    entry: (command, timeoutSec) => ({ type: 'command', bash: command, powershell: command, timeoutSec }),
    readEvent: (payload) => ({
      sessionId: asString(payload.sessionId),
      cwd: asString(payload.cwd),
      transcript: asString(payload.transcriptPath),
      followsCompaction: false,
    }),
    addContext: (additionalContext) => ({ additionalContext }),
    goOn: (reason) => ({ decision: 'block', reason }),
  },
  mcp: {
    ...COMMON_SERVERS,
    userFile: (surroundings) => path.join(copilotHome(surroundings), 'mcp-config.json'),
    projectFile: '.github/mcp.json',
    // `tools` says which are offered. It approves none.
    entry: (command) => ({ type: 'local', ...COMMON_SERVERS.entry(command), tools: ['*'] }),
    obstacle: untilTrusted('Copilot CLI'),
  },
};
