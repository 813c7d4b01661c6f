import { commandLine } from '../../lib/text/wording.ts';
import type { Harness } from '../contract/harness.ts';
import type { SessionRequest } from '../contract/program.ts';
import { type LaunchPlan, planInteractive } from './plan.ts';

/**
 * The launch as one line for the user's own shell. It starts with `cd`, because most harnesses look for a session only
 * among those of the working folder. The plan's files must have been written.
 */
export function pasteableCommand({ command, env = {}, surroundings }: LaunchPlan): string {
  const { cwd, platform } = surroundings;
  const quoted = (...words: readonly string[]): string => commandLine(words, platform);
  const variables = Object.entries(env).map(([name, value]) => `${name}=${value}`);
  if (platform === 'win32') {
    const settings = variables.map((variable) => `set "${variable}"`);
    return [`cd /d ${quoted(cwd)}`, ...settings, quoted(...command)].join(' && ');
  }
  const withVariables = variables.length > 0 ? ['env', ...variables] : [];
  return `cd ${quoted(cwd)} && ${quoted(...withVariables, ...command)}`;
}

/** The line that opens a session that exists. */
export async function commandToOpen(
  harness: Harness,
  sessionId: string,
  request: Omit<SessionRequest, 'scratch' | 'resume' | 'title'>,
): Promise<string> {
  // With no prompt there is no file, so no folder has to be made for one.
  const scratch = request.surroundings.cwd;
  return pasteableCommand(await planInteractive(harness, { ...request, scratch, resume: sessionId }));
}
