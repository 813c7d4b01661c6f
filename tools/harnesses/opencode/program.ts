// OpenCode 1 and 2 share the command's name but not its flags, so the one that is installed is asked which it is.

import type { Surroundings } from '../../lib/places/user-folders.ts';
import type { HarnessProgram } from '../contract/program.ts';
import { programOf } from '../families/opencode/program.ts';
import { type Launcher, launcherOf } from '../families/opencode/version-2/launch.ts';
import { brand } from './brand.ts';
import { installedMajorVersion } from './version.ts';

const version1 = programOf(brand);
const version2 = launcherOf(brand);

export const program: HarnessProgram = {
  ...version1,
  interactive: async (request, firstMessage) =>
    (await installed(request.surroundings)).interactive(request, firstMessage),
  headless: async (request) => (await installed(request.surroundings)).headless(request),
  writeSession: async (session, surroundings) => (await installed(surroundings)).writeSession(session, surroundings),
};

async function installed(surroundings: Surroundings): Promise<Launcher> {
  return ((await installedMajorVersion(surroundings)) ?? 1) >= 2 ? version2 : version1;
}
