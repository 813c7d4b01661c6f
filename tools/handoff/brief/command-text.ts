import { inlineCode } from '../../lib/text/markdown.ts';
import { line } from './item.ts';

/** `cd FOLDER` and what joins it to the next command. */
const OPENING_CD = /^cd ["']?([^"'&;\n]+)["']? ?(?:&&|;|\n)\s*/;
const CONTINUED_LINE = /\\\r?\n/g;

/** A command on one line, with its line ends shown. A `cd` to the session's own folder says nothing, and is left out. */
export function commandText(command: string, cwd: string | null): string {
  const joined = command.replace(CONTINUED_LINE, '');
  const [cd = '', folder = ''] = OPENING_CD.exec(joined) ?? [];
  const isOwnFolder = cwd !== null && withSlashes(folder.trim()) === withSlashes(cwd);
  const lines = (isOwnFolder ? joined.slice(cd.length) : joined).split('\n').filter((text) => text.trim() !== '');
  return inlineCode(line(lines.join(' ⏎ ')));
}

function withSlashes(path: string): string {
  return path.replaceAll('\\', '/');
}
