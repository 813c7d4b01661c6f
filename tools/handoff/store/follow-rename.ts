import path from 'node:path';
import { KitError } from '../../lib/errors/errors.ts';
import { possibleFolderNames, subfolderNames } from './layout.ts';
import { readManifest } from './manifest.ts';

/** A search can itself be overtaken by the next rename. */
const MAX_SEARCHES = 3;

/** Where the handoff has gone that was in this folder a moment ago. Throws `not_found` if it was removed. */
export function followRename(folder: string): string {
  const formerProject = path.basename(path.dirname(folder));
  const projects = path.dirname(path.dirname(folder));
  const cameFromThere = (candidate: string): boolean =>
    readManifest(candidate)?.formerProjects.flatMap(possibleFolderNames).includes(formerProject) === true;
  for (let search = 1; search <= MAX_SEARCHES; search++) {
    const candidates = subfolderNames(projects).map((project) => path.join(projects, project, path.basename(folder)));
    const moved = candidates.find(cameFromThere);
    if (moved !== undefined) return moved;
  }
  throw new KitError('not_found', `${folder} was removed while it was being read.`);
}
