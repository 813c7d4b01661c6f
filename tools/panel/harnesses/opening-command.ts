import { existsSync } from 'node:fs';
import type { Harness } from '../../harnesses/contract/harness.ts';
import { commandToOpen } from '../../harnesses/launch/pasteable-command.ts';
import { KitError } from '../../lib/errors/errors.ts';
import type { Surroundings } from '../../lib/places/user-folders.ts';
import { commandLine } from '../../lib/text/wording.ts';

/**
 * Opens a session in its own harness, if a command can. Most harnesses find a session only from the folder that it ran
 * in, so where that is gone, as an automatic reviewer's always is, the command makes it again.
 */
export async function openingCommand(harness: Harness, id: string, surroundings: Surroundings): Promise<string | null> {
  const { cwd, platform } = surroundings;
  try {
    const command = await commandToOpen(harness, id, { surroundings });
    if (existsSync(cwd)) return command;
    return `${commandLine(platform === 'win32' ? ['mkdir', cwd] : ['mkdir', '-p', cwd], platform)} && ${command}`;
  } catch (error) {
    // The harness may have no program, and the id may be anything.
    if (error instanceof KitError) return null;
    throw error;
  }
}
