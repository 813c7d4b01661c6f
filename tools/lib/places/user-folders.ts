import path from 'node:path';
import { nodeOs } from '../process/slow-builtins.ts';

const FOLDER_NAME = 'handoff-kit';

/** Where a call runs. Passed down, so that one process (the panel, a hook, a test) can serve any folder and home. */
export interface Surroundings {
  readonly cwd: string;
  readonly env: Readonly<Record<string, string | undefined>>;
  readonly platform: NodeJS.Platform;
}

/** The folder is asked for only when it is used: where it has been deleted, a verb must still get to say so. */
export function currentSurroundings(): Surroundings {
  return {
    get cwd() {
      return process.cwd();
    },
    env: process.env,
    platform: process.platform,
  };
}

export function homeFolder({ env, platform }: Surroundings): string {
  return (platform === 'win32' ? env.USERPROFILE : env.HOME) || nodeOs().homedir();
}

/** Resolves a path as a person writes it in a config file: `~` is the home folder. */
export function resolveUserPath(written: string, relativeTo: string, surroundings: Surroundings): string {
  const fromHome = /^~(?=$|[\\/])/.test(written);
  return fromHome ? path.join(homeFolder(surroundings), written.slice(1)) : path.resolve(relativeTo, written);
}

export function userDataFolder(surroundings: Surroundings): string {
  const { env, platform } = surroundings;
  if (platform === 'win32') return ourFolder(surroundings, env.LOCALAPPDATA, 'AppData/Local');
  const usual = platform === 'darwin' ? 'Library/Application Support' : '.local/share';
  return ourFolder(surroundings, env.XDG_DATA_HOME, usual);
}

/** Holds the user's own config, templates, consent and grants. Never inside the default root. */
export function userConfigFolder(surroundings: Surroundings): string {
  const { env, platform } = surroundings;
  if (platform === 'win32') return ourFolder(surroundings, env.APPDATA, 'AppData/Roaming');
  return ourFolder(surroundings, env.XDG_CONFIG_HOME, platform === 'darwin' ? 'Library/Preferences' : '.config');
}

/** Where a program keeps its settings if it follows the XDG convention on every system. */
export function xdgConfigFolder(surroundings: Surroundings, program: string): string {
  return path.join(surroundings.env.XDG_CONFIG_HOME || path.join(homeFolder(surroundings), '.config'), program);
}

function ourFolder(surroundings: Surroundings, override: string | undefined, usualUnderHome: string): string {
  const parent = override && path.isAbsolute(override) ? override : path.join(homeFolder(surroundings), usualUnderHome);
  return path.join(parent, FOLDER_NAME);
}
