// Reads git's own files rather than running it: the hook has no time to start a process.
import fs from 'node:fs';
import path from 'node:path';
import { namesIn } from '../../lib/files/names-in.ts';
import type { Home } from '../../lib/handoff-root.ts';
import { homeFolder } from '../../lib/places/user-folders.ts';
import { isWithin, realPath, statsOf } from './paths.ts';

/** The top of the repository, else the folder of the project's config, else the working folder. */
export function findProject(home: Home): string {
  const cwd = realPath(home.cwd);
  for (let folder = cwd; !isTooWide(folder, home); folder = path.dirname(folder)) {
    if (fs.existsSync(path.join(folder, '.git'))) return folder;
  }
  const configured = home.config.project && realPath(path.dirname(home.config.project.file));
  return configured && !isTooWide(configured, home) ? configured : cwd;
}

/** Whether calling this folder a project would open the whole home folder, or a whole drive. */
export function isTooWide(folder: string, home: Home): boolean {
  return folder === path.dirname(folder) || isWithin(realPath(homeFolder(home)), folder, home.platform);
}

/** All worktrees of the repository whose top is `folder`. Each link must hold both ways, since anyone can write one. */
export function worktreesOf(folder: string): string[] {
  const gitFolder = gitFolderOf(folder);
  if (gitFolder === undefined) return [];
  const common = pathIn(path.join(gitFolder, 'commondir')) ?? gitFolder;
  const worktrees = path.basename(common) === '.git' ? [path.dirname(common)] : [];
  for (const name of namesIn(path.join(common, 'worktrees'))) {
    const entry = path.join(common, 'worktrees', name);
    const dotGit = pathIn(path.join(entry, 'gitdir'));
    if (dotGit && gitFolderOf(path.dirname(dotGit)) === entry) worktrees.push(path.dirname(dotGit));
  }
  return worktrees.includes(folder) ? worktrees : [];
}

function gitFolderOf(worktree: string): string | undefined {
  const dotGit = path.join(worktree, '.git');
  return statsOf(dotGit)?.isDirectory() ? dotGit : pathIn(dotGit);
}

function pathIn(file: string): string | undefined {
  if (!statsOf(file)?.isFile()) return undefined;
  const written = fs.readFileSync(file, 'utf8').replace(/^gitdir: /, '');
  return realPath(path.resolve(path.dirname(file), written.trim()));
}
