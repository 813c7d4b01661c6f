import { existsSync } from 'node:fs';
import path from 'node:path';
import { homeFolder, type Surroundings } from '../../lib/places/user-folders.ts';
import type { McpSetup } from '../contract/mcp.ts';
import { COMMON_SERVERS } from '../hooking/mcp-servers.ts';
import { configFolder } from './folders.ts';

export const mcp: McpSetup = {
  ...COMMON_SERVERS,
  userFile: stateFile,
  userLock: (surroundings) => `${stateFile(surroundings)}.lock`,
  projectFile: '.mcp.json',
  entry: (command) => ({ type: 'stdio', ...COMMON_SERVERS.entry(command) }),
  obstacle: (_file, isProject) =>
    isProject ? "Claude Code asks each person to approve a project's MCP server, at the next start." : undefined,
};

/** Every running session rewrites it. Where the file of early releases is still there, that one counts. */
function stateFile(surroundings: Surroundings): string {
  const folder = configFolder(surroundings);
  const early = path.join(folder, '.config.json');
  if (existsSync(early)) return early;
  return path.join(surroundings.env.CLAUDE_CONFIG_DIR ? folder : homeFolder(surroundings), '.claude.json');
}
