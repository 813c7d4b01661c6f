import { relativeTo } from '../lib/files/relative-path.ts';
import { commandLine } from '../lib/text/wording.ts';
import type { Turn } from './turn.ts';

const GOES_TO_A_FIXED_FOLDER = /^\s*(?:cd|sl|(?:Set|Push)-Location) +(?:-(?:Literal)?Path +)?["']?(?:[/\\~]|[A-Z]:)/i;
/** What stands before a command for a POSIX shell, with its folder bare or in single quotes. */
const POSIX_CD = /^cd '?(.+?)'? && $/s;

/**
 * A command that a harness ran in another folder, as it would be typed in the session's. Otherwise one package's
 * tests would pass for another's, and its edits would be listed under the wrong path.
 */
export function withFolderInCommand({ folder, ...turn }: Turn, cwd: string | undefined): Turn {
  if (folder === undefined || turn.command === undefined || GOES_TO_A_FIXED_FOLDER.test(turn.command)) return turn;
  const relative = relativeTo(cwd, folder).replace(/(?<=.)\/$/, '');
  if (relative === '.') return turn;
  const cd = turn.shell === 'powershell' ? powerShellCd(relative) : `${commandLine(['cd', relative], 'linux')} &&`;
  return { ...turn, command: `${cd} ${turn.command}` };
}

/**
 * Joins a stored call with the same call read anew from its arguments. The stored command may name a folder that the
 * arguments do not, and the first release wrote that `cd` for a POSIX shell whatever the shell was.
 */
export function withFolderRestated(stored: Turn, { folder, ...read }: Turn, cwd: string | undefined): Turn {
  const { command: typed } = read;
  if (typed === undefined || !stored.command?.endsWith(typed)) return { ...read, command: stored.command ?? typed };
  const cd = stored.command.slice(0, stored.command.length - typed.length);
  if (cd === '') return withFolderInCommand({ ...read, folder }, cwd);
  const named = read.shell === stored.shell ? undefined : POSIX_CD.exec(cd)?.[1]?.replaceAll("'\\''", "'");
  if (named === undefined) return { ...read, command: stored.command };
  return withFolderInCommand({ ...read, folder: named }, cwd);
}

/** Windows PowerShell has no `&&`, and later ones allow no statement after it. Curly quotes are quotes there too. */
function powerShellCd(folder: string): string {
  if (/^[\w./:][\w./:-]*$/.test(folder)) return `cd ${folder};`;
  const quoted = `'${folder.replace(/['\u2018-\u201b]/g, '$&$&')}'`;
  return /[[\]`]/.test(folder) ? `cd -LiteralPath ${quoted};` : `cd ${quoted};`;
}
