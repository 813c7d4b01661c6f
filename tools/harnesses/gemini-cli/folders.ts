import fs from 'node:fs';
import path from 'node:path';
import { unlessMissing } from '../../lib/errors/errors.ts';
import { asLabel, asObject, asString } from '../../lib/json/json.ts';
import { homeFolder, type Surroundings } from '../../lib/places/user-folders.ts';
import { sha256 } from '../../lib/seal/sha256.ts';
import { decodeText } from '../../lib/text/encoding.ts';
import { SETTINGS_FOLDER } from '../families/gemini-cli/settings-folder.ts';
import { readHarnessJson } from '../hooking/settings-file.ts';

/** In a project's folder under `tmp/`, the file that holds the project's path. */
export const OWNER_FILE = '.project_root';

/** What Gemini CLI takes for the home folder. */
export function geminiHome(surroundings: Surroundings): string {
  return path.resolve(surroundings.cwd, surroundings.env.GEMINI_CLI_HOME || homeFolder(surroundings));
}

export function configFolder(surroundings: Surroundings): string {
  return path.join(geminiHome(surroundings), SETTINGS_FOLDER);
}

/** Older releases name a project's folder by the SHA-256 of its path. */
export function isPathHash(name: string): boolean {
  return /^[0-9a-f]{64}$/.test(name);
}

/** The paths in `projects.json`, by both of the names that their folders may have. */
export function registeredProjects(config: string): Map<string, string> {
  const projects = Object.entries(asObject(readHarnessJson(path.join(config, 'projects.json')).projects));
  const names = projects.flatMap(([project, slug]): [string, string][] => [
    [sha256(project), project],
    [asLabel(slug) ?? '', project],
  ]);
  return new Map(names);
}

export function ownerOf(projectFolder: string): string | undefined {
  const bytes = unlessMissing(() => fs.readFileSync(path.join(projectFolder, OWNER_FILE)));
  return bytes && asString(decodeText(bytes).trim());
}
