import { inlineCode } from '../../lib/text/markdown.ts';
import { line } from './item.ts';

/** `cd FOLDER` and what joins it to the next command. */
const OPENING_CD = /^cd ["']?([^"'&;\n]+)["']? ?(?:&&|;|\n)\s*/;
const CONTINUED_LINE = /\\\r?\n/g;

/** A command on one line, with its line ends shown. A `cd` to the session's own folder says nothing, and is left out. */
export function commandText(command: string, cwd: string | null): string {
  const joined = command.replace(CONTINUED_LINE, '');
  const isOwnFolder = cwd !== null && folderOf(joined) === withSlashes(cwd);
  const lines = (isOwnFolder ? joined.replace(OPENING_CD, '') : joined)
    .split('\n')
    .filter((text) => text.trim() !== '');
  return inlineCode(line(lines.join(' ⏎ ')));
}

/** The folder that a command opens by going to. */
export function folderOf(command: string): string | undefined {
  const folder = OPENING_CD.exec(command)?.[1];
  return folder === undefined ? undefined : withSlashes(folder.trim());
}

function withSlashes(path: string): string {
  return path.replaceAll('\\', '/');
}
