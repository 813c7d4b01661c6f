import fs from 'node:fs';
import path from 'node:path';
import { asStrings } from '../../lib/json/json.ts';
import { decodeText } from '../../lib/text/encoding.ts';
import type { McpSetup } from '../contract/mcp.ts';
import { configFolder } from './folders.ts';

/** OpenCode merges this with an `opencode.jsonc` beside it, so a file with comments need not be touched. */
const FILE = 'opencode.json';

export const mcp: McpSetup = {
  syntax: 'json',
  userFile: (surroundings) => path.join(configFolder(surroundings), FILE),
  projectFile: FILE,
  section: 'mcp',
  blankFile: { $schema: 'https://opencode.ai/config.json' },
  entry: (command) => ({ type: 'local', command }),
  commandOf: ({ command }) => asStrings(command),
  obstacle(file) {
    const commented = `${file}c`;
    const namesIt = fs.existsSync(commented) && /"handoff-kit"\s*:/.test(decodeText(fs.readFileSync(commented)));
    return namesIt ? `${commented} names "handoff-kit" too, and OpenCode prefers what it says there.` : undefined;
  },
};
