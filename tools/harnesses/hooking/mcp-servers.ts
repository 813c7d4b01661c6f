import { asString, asStrings } from '../../lib/json/json.ts';
import type { McpSetup } from '../contract/mcp.ts';

/** The form that most harnesses share. */
export const COMMON_SERVERS: Pick<McpSetup, 'syntax' | 'section' | 'entry' | 'commandOf'> = {
  syntax: 'json',
  section: 'mcpServers',
  entry: ([command, ...args]) => ({ command, args }),
  commandOf: ({ command, args }) => asStrings([asString(command), ...asStrings(args)]),
};

/** The obstacle of a harness that starts a project's servers only in a folder that the user trusts. */
export function untilTrusted(title: string): NonNullable<McpSetup['obstacle']> {
  return (_file, isProject) =>
    isProject ? `${title} starts a project's MCP server only once you trust the project.` : undefined;
}
