import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { type Config, loadConfig } from './config/config.ts';
import { isRootTrusted } from './config/trust.ts';
import { KitError } from './errors/errors.ts';
import { makePrivateFolder, PRIVATE_FILE } from './files/atomic-write.ts';
import { resolveUserPath, type Surroundings, userDataFolder } from './places/user-folders.ts';

export type RootRule = 'HANDOFFS_ROOT' | 'project config' | 'user config' | 'default';

/** Where everything is kept, and under which settings. Finding it creates nothing. */
export interface Home extends Surroundings {
  readonly root: string;
  readonly rootRule: RootRule;
  readonly stateFolder: string;
  readonly config: Config;
}

export function findHome(surroundings: Surroundings): Home {
  const { cwd, env, platform } = surroundings;
  const config = loadConfig(surroundings);
  const [root, rootRule] = chooseRoot(config, surroundings);
  const state = env.AGENT_HANDOFF_STATE_DIR;
  const stateFolder = state ? resolveUserPath(state, cwd, surroundings) : path.join(root, 'state');
  return { cwd, env, platform, root, rootRule, stateFolder, config };
}

/** Creates a folder under the root, and the root with it. Returns its path. */
export function makeStoreFolder({ root }: Home, ...parts: string[]): string {
  return makeFolderUnder(root, parts);
}

export function makeStateFolder({ root, stateFolder }: Home, ...parts: string[]): string {
  const isUnderRoot = path.dirname(stateFolder) === root;
  return isUnderRoot
    ? makeFolderUnder(root, [path.basename(stateFolder), ...parts])
    : makeFolderUnder(stateFolder, parts);
}

function makeFolderUnder(top: string, parts: string[]): string {
  if (makePrivateFolder(top)) writeFileSync(path.join(top, '.gitignore'), '*\n', { mode: PRIVATE_FILE });
  const folder = path.join(top, ...parts);
  makePrivateFolder(folder);
  return folder;
}

function chooseRoot({ user, project }: Config, surroundings: Surroundings): [string, RootRule] {
  const fromEnvironment = surroundings.env.HANDOFFS_ROOT;
  if (fromEnvironment) return [resolveUserPath(fromEnvironment, surroundings.cwd, surroundings), 'HANDOFFS_ROOT'];
  if (project?.root === undefined) {
    return user?.root ? [user.root, 'user config'] : [userDataFolder(surroundings), 'default'];
  }
  if (isRootTrusted(project.file, project.root, surroundings)) return [project.root, 'project config'];
  throw new KitError(
    'bad_config',
    `${project.file}: "root" moves your transcripts to ${project.root}. To allow that, run "handoff config trust".`,
  );
}
