import { readdirSync } from 'node:fs';
import path from 'node:path';
import { unlessMissing } from '../../lib/errors/errors.ts';
import { folderName, hashedFolderName } from '../../lib/files/folder-name.ts';
import type { Home } from '../../lib/handoff-root.ts';

export const PROMPTS_FOLDER = 'continuations';

export function projectsFolder({ root }: Home): string {
  return path.join(root, 'projects');
}

export function subfolderNames(folder: string): string[] {
  const entries = unlessMissing(() => readdirSync(folder, { withFileTypes: true })) ?? [];
  return entries.filter((entry) => !entry.isFile() && !entry.name.startsWith('.')).map(({ name }) => name);
}

/** Where a handoff belongs. */
export function handoffFolder(home: Home, project: string, id: string): string {
  return folderFor(folderFor(projectsFolder(home), project), id);
}

/** The names that `handoffFolder` may have given to an id. */
export function possibleFolderNames(id: string): string[] {
  return [...new Set([folderName(id), hashedFolderName(id)])];
}

/** Lower case, so that two ids that a file system may not tell apart share one lock. */
export function lockName(id: string): string {
  return folderName(id.toLowerCase());
}

/** Holds the prompts that continuations of this handoff were started with. */
export function promptsFolder({ root }: Home, id: string): string {
  return path.join(root, PROMPTS_FOLDER, folderName(id));
}

export function checkpointName(id: string): string {
  return `checkpoint-${hashedFolderName(id)}`;
}

/** `Fix` and `fix` would be one folder on macOS and Windows, so the second to come gets a hashed name. */
function folderFor(parent: string, name: string): string {
  const siblings = subfolderNames(parent);
  const [plain, hashed] = [folderName(name), hashedFolderName(name)];
  const hasTwin = siblings.some((sibling) => sibling !== plain && sibling.toLowerCase() === plain.toLowerCase());
  const isHashed = siblings.includes(hashed) || (hasTwin && !siblings.includes(plain));
  return path.join(parent, isHashed ? hashed : plain);
}
