import { relativeTo } from '../../lib/relative-path.ts';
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
