import path from 'node:path';
import { checkTable } from './check-table.ts';
import { effectsOf, type ShellEffect } from './shell-effects.ts';

const MAX_REMEMBERED = 2000;
const MAX_REMEMBERED_LENGTH = 500;

/** How one session's commands and paths are to be understood. */
export interface WorkContext {
  effectsOf(command: string): readonly ShellEffect[];
  relative(file: string): string;
}

export function workContext(cwd: string | undefined, configuredChecks: readonly string[]): WorkContext {
  const checks = checkTable(configuredChecks);
  return {
    effectsOf: remembering((command) => effectsOf(command, checks)),
    relative: remembering((file) => relativeTo(cwd, file)),
  };
}

/** A long session names the same few commands and files again and again. */
function remembering<T>(compute: (text: string) => T): (text: string) => T {
  const known = new Map<string, T>();
  return (text) => {
    const value = known.get(text) ?? compute(text);
    if (known.size < MAX_REMEMBERED && text.length <= MAX_REMEMBERED_LENGTH) known.set(text, value);
    return value;
  };
}

/** With forward slashes. The session may be from another system than this one, and a path outside stays whole. */
function relativeTo(cwd: string | undefined, file: string): string {
  const isWindows = /^(?:[A-Za-z]:[\\/]|\\\\)/.test(cwd ?? file);
  const system = isWindows ? path.win32 : path.posix;
  const plain = (written: string): string => system.normalize(written.replace(/^\\\\\?\\/, ''));
  const relative =
    cwd !== undefined && system.isAbsolute(file) ? system.relative(plain(cwd), plain(file)) : plain(file);
  const isOutside = system.isAbsolute(file) && relative.split(system.sep)[0] === '..';
  const shown = isOutside ? plain(file) : relative || '.';
  return isWindows ? shown.replaceAll('\\', '/') : shown;
}
