import path from 'node:path';
import { homeFolder, type Surroundings } from '../../lib/places/user-folders.ts';

export function codexHome(surroundings: Surroundings): string {
  const { cwd, env } = surroundings;
  return path.resolve(cwd, env.CODEX_HOME || path.join(homeFolder(surroundings), '.codex'));
}

export function userSkillFolders(surroundings: Surroundings): string[] {
  return [path.join(codexHome(surroundings), 'skills'), path.join(homeFolder(surroundings), '.agents', 'skills')];
}

/** Codex looks for a project's settings and skills in the working folder and in those above it. */
export function projectFolders({ cwd }: Surroundings): string[] {
  const folders = [cwd];
  for (let folder = cwd; folder !== path.dirname(folder); folder = path.dirname(folder)) {
    folders.push(path.dirname(folder));
  }
  return folders;
}
