import { relativeTo } from '../../lib/files/relative-path.ts';
import type { Turn } from '../../transcript/turn.ts';
import type { CheckedLine, Project } from '../checks/judge-line.ts';
import { plannedChecks } from '../checks/planned.ts';
import { checkTable } from '../checks/recognise.ts';
import { readLine } from '../shell/line.ts';
import { resolveIn } from '../shell/variables.ts';

const MAX_REMEMBERED = 2000;
const MAX_REMEMBERED_LENGTH = 500;
/** As Git Bash and WSL spell a Windows drive. */
const DRIVE_AS_FOLDER = /^\/(?:mnt\/)?([a-z])(?=\/)/i;

/** How one session's commands and paths are to be understood. */
export interface WorkContext extends Pick<Project, 'checksIn'> {
  lineOf(command: string, shell?: Turn['shell']): CheckedLine;
  relative(file: string): string;
}

export function workContext(cwd: string | undefined, configuredChecks: readonly string[]): WorkContext {
  const table = checkTable(configuredChecks);
  const isWindows = /^[A-Za-z]:/.test(cwd ?? '');
  const relative = remembering((file) => relativeTo(cwd, isWindows ? file.replace(DRIVE_AS_FOLDER, '$1:') : file));
  const read = (command: string, shell: Turn['shell'], locate: (file: string) => string): CheckedLine => {
    const line = readLine(command, shell, locate);
    return { ...line, checks: plannedChecks(line, table, locate) };
  };
  const posixLine = remembering((command) => read(command, undefined, relative));
  const powerShellLine = remembering((command) => read(command, 'powershell', relative));
  return {
    relative,
    lineOf: (command, shell) => (shell === 'powershell' ? powerShellLine : posixLine)(command),
    checksIn(command, folder) {
      const line =
        folder === '.' ? posixLine(command) : read(command, undefined, (file) => relative(resolveIn(folder, file)));
      return line.checks.map(({ check }) => check);
    },
  };
}

/** A long session names the same few commands and files again and again. Of the others, only the last is kept. */
function remembering<T>(compute: (text: string) => T): (text: string) => T {
  const known = new Map<string, T>();
  let last: { readonly text: string; readonly value: T } | undefined;
  return (text) => {
    if (last?.text === text) return last.value;
    const value = known.get(text) ?? compute(text);
    if (known.size < MAX_REMEMBERED && text.length <= MAX_REMEMBERED_LENGTH) known.set(text, value);
    else last = { text, value };
    return value;
  };
}
