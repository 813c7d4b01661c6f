import path from 'node:path';
import type { Surroundings } from '../../lib/places/user-folders.ts';
import type { HarnessProgram, NativeSession } from '../contract/program.ts';
import { absoluteSlug } from '../families/pi/file-name.ts';
import { launchingOf } from '../families/pi/launch.ts';
import { writeSessionTo } from '../families/pi/write-session.ts';
import { escapeLeadingCommand } from '../launch/inert-text.ts';
import { realFolder } from '../launch/real-folder.ts';
import { chosenSessionFolder, sessionsFolder } from './folders.ts';

/**
 * pi never asks before it runs a tool, so it gets only tools that read. Extensions are off, since they could add tools,
 * as could MCP.
 */
const READ_ONLY = ['--tools', 'read,grep,find,ls', '--no-extensions'];

export const program: HarnessProgram = {
  ...launchingOf({ readOnly: READ_ONLY, titlingExtension }),
  // `@path` counts only as an argument of its own.
  neutralise: escapeLeadingCommand,
  writeSession,
};

/** The last release for Node 20 exits on `--name`, while every release can load this. */
function titlingExtension(title: string): string {
  return `export default (pi) => {
  pi.on('session_start', (event) => {
    if (event.reason === 'startup') pi.setSessionName(${JSON.stringify(title)});
  });
};
`;
}

function writeSession(session: NativeSession, surroundings: Surroundings): { sessionId: string } {
  const cwd = realFolder(session.cwd);
  const folder =
    chosenSessionFolder({ ...surroundings, cwd }) ?? path.join(sessionsFolder(surroundings), absoluteSlug(cwd));
  const entries = [{ type: 'session_info', name: session.title }];
  return writeSessionTo(folder, { ...session, cwd }, { firstLines: [], entries });
}
