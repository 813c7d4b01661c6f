import { existsSync } from 'node:fs';
import path from 'node:path';
import { findRepository, listWorktrees } from '../../git/repository.ts';
import { KitError } from '../../lib/errors/errors.ts';
import { isWindowsPath, isWithin, relativeTo } from '../../lib/files/relative-path.ts';
import type { Surroundings } from '../../lib/places/user-folders.ts';
import { comparable, resolveLinks } from '../sessions/scope.ts';
import { termsOf } from './terms.ts';

export interface SoughtFile {
  /** Any session that changed it has these terms, so the others need not be opened. */
  readonly terms: readonly string[];
  /** `file` is as the brief lists it: relative to the session's folder, or whole where it lies outside. */
  matches(file: string, cwd: string | undefined): boolean;
}

/**
 * A path that is there means that very file, or all in that folder, in any worktree of its repository. Any other is
 * taken for the end of a path, so that a bare name and a deleted file are found too.
 */
export function soughtFile(written: string, surroundings: Surroundings): SoughtFile {
  if (written.trim() === '') throw new KitError('usage', '--file is empty.');
  const absolute = path.resolve(surroundings.cwd, written);
  return existsSync(absolute) ? fileThatIsThere(resolveLinks(absolute), surroundings) : fileByItsEnd(written);
}

function fileThatIsThere(absolute: string, surroundings: Surroundings): SoughtFile {
  const repository = findRepository({ ...surroundings, cwd: path.dirname(absolute) });
  const inside = repository ? relativeTo(repository.top, absolute) : path.basename(absolute);
  const tops = repository ? listWorktrees(repository) : [path.dirname(absolute)];
  const places = tops.map((top) => comparable(path.join(top, inside)));
  return {
    // No term is required for a folder, since a session that ran inside it does not name it.
    terms: path.extname(absolute) === '' ? [] : termsOf(path.basename(absolute)).inOrder,
    matches(file, cwd) {
      // Of a folder that is gone or on another machine, only the path inside it can be compared.
      if (!isWhole(file) && (cwd === undefined || !existsSync(cwd))) return isWithin(file, inside);
      const changed = comparable(resolveLinks(wholePath(file, cwd)));
      return places.some((place) => isWithin(changed, place));
    },
  };
}

function fileByItsEnd(written: string): SoughtFile {
  const end = path.posix.normalize(comparable(written).replaceAll('\\', '/')).replace(/^\/|\/$/g, '');
  return {
    terms: [],
    matches(file, cwd) {
      const changed = wholePath(file, cwd);
      return `/${comparable(changed)}/`.includes(`/${isWindowsPath(changed) ? end.toLowerCase() : end}/`);
    },
  };
}

function wholePath(file: string, cwd: string | undefined): string {
  if (isWhole(file) || cwd === undefined) return file;
  return (isWindowsPath(cwd) ? path.win32 : path.posix).join(cwd, file);
}

function isWhole(file: string): boolean {
  return file.startsWith('/') || isWindowsPath(file);
}
