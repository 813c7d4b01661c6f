import { statSync } from 'node:fs';
import path from 'node:path';
import { defineVerb } from '../../lib/cli/verb.ts';
import { KitError, unlessMissing } from '../../lib/errors/errors.ts';
import { serveOnStdio } from '../protocol/stdio.ts';
import { createServer } from '../server/server.ts';

export const verb = defineVerb({
  usage: '[DIR...]',
  description: `Serves sessions, evidence and reviews as MCP tools on stdin and stdout, until stdin closes. It reads the files
of the repositories at DIR; without DIR, of the client's roots, else of the working folder. No tool runs a command or
starts an agent.`,
  positionals: ['[DIR...]'],
  options: {},
  examples: ['handoff mcp', 'handoff mcp ~/code/shop-api ~/code/shop-web'],
  exitCodes: { 0: 'The client has gone', 2: 'Bad arguments' },
  async run({ positionals, surroundings, io }) {
    const folders = positionals.map((folder) => requireFolder(path.resolve(surroundings.cwd, folder)));
    if (io.stdin.isTerminal()) io.inform('Waiting for an MCP client on stdin. Ctrl-D ends it.');
    await serveOnStdio(createServer(surroundings, folders), io.inform);
    return {};
  },
});

function requireFolder(folder: string): string {
  if (unlessMissing(() => statSync(folder).isDirectory())) return folder;
  throw new KitError('usage', `${folder} is not a folder.`);
}
