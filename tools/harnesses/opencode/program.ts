// OpenCode 1 and 2 share the command's name but not its flags, so the one that is installed is asked which it is.
import { unlessFaulty } from '../../lib/errors/best-effort.ts';
import type { Surroundings } from '../../lib/places/user-folders.ts';
import type { HarnessProgram } from '../contract/program.ts';
import { programOf } from '../families/opencode/program.ts';
import { runCommand } from '../families/opencode/run-command.ts';
import { type Launcher, launcherOf } from '../families/opencode/version-2/launch.ts';
import { brand } from './brand.ts';

const version1 = programOf(brand);
const version2 = launcherOf(brand);

export const program: HarnessProgram = {
  ...version1,
  interactive: (request, firstMessage) => installed(request.surroundings).interactive(request, firstMessage),
  headless: (request) => installed(request.surroundings).headless(request),
  writeSession: (session, surroundings) => installed(surroundings).writeSession(session, surroundings),
};

/** 1 prints `1.19.5`, and 2 prints `opencode v2.2.5`. If the program cannot be started, the launch will say so. */
function installed(surroundings: Surroundings): Launcher {
  const version = unlessFaulty(() => runCommand(brand, ['--version'], surroundings).stdout) ?? '';
  const major = /(\d+)\.\d+\.\d+/.exec(version)?.[1];
  return Number(major) >= 2 ? version2 : version1;
}
