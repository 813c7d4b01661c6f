import fs from 'node:fs';
import path from 'node:path';
import { hasErrorCode } from '../../lib/errors/errors.ts';
import { makePrivateFolder, PRIVATE_FILE } from '../../lib/files/atomic-write.ts';
import { namesIn } from '../../lib/files/names-in.ts';
import type { Surroundings } from '../../lib/places/user-folders.ts';
import { sha256 } from '../../lib/seal/sha256.ts';
import { configFolder, isPathHash, OWNER_FILE, ownerOf, registeredProjects } from './folders.ts';

/** The folder under `tmp/` in which Gemini CLI looks for the sessions of `cwd`. It is claimed if there is none yet. */
export function projectFolder(surroundings: Surroundings): string {
  const { cwd, platform } = surroundings;
  const config = configFolder(surroundings);
  const project = platform === 'win32' ? cwd.toLowerCase() : cwd;
  const registered = registeredProjects(config);
  const folderNamed = (name: string): string => path.join(config, 'tmp', name);
  const ownerNamed = (name: string): string | undefined => ownerOf(folderNamed(name)) ?? registered.get(name);

  const slugs = [...registered.keys(), ...namesIn(path.join(config, 'tmp'))].filter((name) => !isPathHash(name));
  const existing = slugs.find((slug) => ownerNamed(slug) === project);
  if (existing) return folderNamed(existing);
  // An upgrade carries this folder's sessions over only if the new folder is still empty.
  const byHash = folderNamed(sha256(cwd));
  if (fs.existsSync(byHash)) return byHash;

  const words = path
    .basename(project)
    .toLowerCase()
    .match(/[a-z0-9]+/g) ?? ['project'];
  for (let clashes = 0; ; clashes++) {
    const slug = (clashes === 0 ? words : [...words, clashes]).join('-');
    if (!registered.has(slug) && claim(folderNamed(slug), project)) return folderNamed(slug);
  }
}

function claim(folder: string, project: string): boolean {
  makePrivateFolder(folder);
  try {
    fs.writeFileSync(path.join(folder, OWNER_FILE), project, { flag: 'wx', mode: PRIVATE_FILE });
    return true;
  } catch (error) {
    if (hasErrorCode(error, 'EEXIST')) return ownerOf(folder) === project;
    throw error;
  }
}
