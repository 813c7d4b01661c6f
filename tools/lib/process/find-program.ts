import fs from 'node:fs';
import path from 'node:path';
import type { Surroundings } from '../places/user-folders.ts';

const DEFAULT_PATHEXT = '.COM;.EXE;.BAT;.CMD';

/**
 * The file that a command's name stands for, on the PATH of `surroundings` alone. The working folder is searched only
 * where the name or the PATH says so: a cloned repository must not be able to supply its own `git`.
 */
export function findProgram(name: string, surroundings: Surroundings): string | undefined {
  const onWindows = surroundings.platform === 'win32';
  const namesAFolder = (onWindows ? /[\\/]/ : /\//).test(name);
  const searchPath = (readVariable('PATH', surroundings) ?? '').split(onWindows ? ';' : ':').filter(Boolean);
  const fileNames = onWindows ? withExtensions(name, surroundings) : [name];
  for (const folder of namesAFolder ? ['.'] : searchPath) {
    const unquoted = onWindows ? folder.replaceAll('"', '') : folder;
    const candidates = fileNames.map((fileName) => path.resolve(surroundings.cwd, unquoted, fileName));
    const found = candidates.find((file) => isRunnable(file, onWindows));
    if (found) return found;
  }
  return undefined;
}

/** Windows ignores the case of a variable's name, but a copy of the environment no longer does. */
export function readVariable(name: string, { env, platform }: Surroundings): string | undefined {
  if (platform !== 'win32') return env[name];
  return env[Object.keys(env).findLast((key) => key.toUpperCase() === name.toUpperCase()) ?? name];
}

/** Never the bare name: npm puts a POSIX shell script of that name beside each `.cmd` shim. */
function withExtensions(name: string, surroundings: Surroundings): string[] {
  const extensions = (readVariable('PATHEXT', surroundings) || DEFAULT_PATHEXT)
    .toLowerCase()
    .split(';')
    .filter(Boolean);
  if (extensions.includes(path.extname(name).toLowerCase())) return [name];
  return extensions.map((extension) => `${name}${extension}`);
}

function isRunnable(file: string, onWindows: boolean): boolean {
  try {
    if (!fs.statSync(file, { throwIfNoEntry: false })?.isFile()) return false;
    if (!onWindows) fs.accessSync(file, fs.constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
