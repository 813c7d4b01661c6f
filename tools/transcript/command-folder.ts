import { relativeTo } from '../lib/relative-path.ts';
import { commandLine } from '../lib/wording.ts';
import type { Turn } from './turn.ts';

const GOES_TO_A_FIXED_FOLDER = /^\s*cd +["']?(?:[/~]|[A-Za-z]:)/;

/**
 * A command that a harness ran in another folder, as it would be typed in the session's. Otherwise one package's
 * tests would pass for another's, and its edits would be listed under the wrong path.
 */
export function withFolderInCommand({ folder, ...turn }: Turn, cwd: string | undefined): Turn {
  if (folder === undefined || turn.command === undefined || GOES_TO_A_FIXED_FOLDER.test(turn.command)) return turn;
  const relative = relativeTo(cwd, folder).replace(/(?<=.)\/$/, '');
  return relative === '.' ? turn : { ...turn, command: `${commandLine(['cd', relative], 'linux')} && ${turn.command}` };
}
