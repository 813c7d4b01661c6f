import { existsSync } from 'node:fs';
import path from 'node:path';
import type { FoundSession } from '../../handoff/sessions/discover.ts';
import type { Home } from '../../lib/handoff-root.ts';
import { commandLine } from '../../lib/text/wording.ts';
import { openingCommand } from '../harnesses/opening-command.ts';

export interface Resumption {
  /** The first two open the session itself. The others print the prompt with which any agent goes on. */
  readonly way: 'session' | 'folderGone' | 'sessionGone' | 'noProgram';
  readonly command: string;
}

export async function resumptionOf(home: Home, reference: string, session?: FoundSession): Promise<Resumption> {
  const byPrompt = commandLine(['handoff', 'continue', reference], home.platform);
  if (!session) return { way: 'sessionGone', command: byPrompt };
  const cwd = session.cwd !== undefined && path.isAbsolute(session.cwd) ? session.cwd : home.cwd;
  const command = await openingCommand(session.harness, session.id, { ...home, cwd });
  if (command === null) return { way: 'noProgram', command: byPrompt };
  return { way: existsSync(cwd) ? 'session' : 'folderGone', command };
}
