import path from 'node:path';

/** With forward slashes. The session may be from another system than this one, and a path outside stays whole. */
export function relativeTo(cwd: string | undefined, file: string): string {
  const isWindows = isWindowsPath(cwd ?? file);
  const system = isWindows ? path.win32 : path.posix;
  const plain = (written: string): string => system.normalize(written.replace(/^\\\\\?\\/, ''));
  const relative =
    cwd !== undefined && system.isAbsolute(file) ? system.relative(plain(cwd), plain(file)) : plain(file);
  const isOutside = system.isAbsolute(file) && relative.split(system.sep)[0] === '..';
  const shown = isOutside ? plain(file) : relative || '.';
  return isWindows ? shown.replaceAll('\\', '/') : shown;
}

/** For paths with forward slashes. `/repo-old` is not within `/repo`, and a folder is within itself. */
export function isWithin(file: string, folder: string): boolean {
  return `${file}/`.startsWith(`${folder}/`);
}

export function isWindowsPath(written: string | undefined): boolean {
  return /^(?:[A-Za-z]:[\\/]|\\\\)/.test(written ?? '');
}
