import path from 'node:path';
import type { Surroundings } from '../../lib/places/user-folders.ts';
import type { Word } from '../../lib/shell/syntax.ts';
import type { WrittenFile } from '../../lib/shell/written-files.ts';
import { absolutePath, realPath, statsOf } from '../policy/paths.ts';
import type { Places } from '../policy/places.ts';
import { READS, WRITES } from '../policy/risk.ts';
import type { Access, Act, Subject } from './act.ts';
import { type Scope, UNKNOWN } from './expand.ts';
import { expandGlob, hasWildcard } from './glob.ts';

const MAX_PATH_LENGTH = 4096;
const ACCESS_OF = { write: 'replace', attributes: 'replace', 'make-folder': 'write', remove: 'remove' } as const;

/** A path that is given to a tool or an option, not to a shell. */
export function actsOnTarget(written: string, access: Access, risk: string, surroundings: Surroundings): Act[] {
  const absolute = absolutePath(written, surroundings.cwd, surroundings);
  // The system follows a link before the `..` behind it, while many programs fold the two away first.
  const readings = absolute.includes('..') ? [absolute, path.resolve(absolute)] : [absolute];
  const subjects = [{ target: realPath(absolute) }];
  return readings.map((reading) => ({ type: 'path', path: realPath(reading), access, risk, subjects }));
}

/** A path in a shell command, already expanded but for its wildcards. */
export function actsOnWord(word: Word, access: Access, scope: Scope, commands: readonly Subject[]): Act[] {
  if (word.text === '' || word.text.length > MAX_PATH_LENGTH) return [];
  const act = (absolute: string, how: Access): Act => {
    const real = how === 'remove' ? entryItself(absolute) : realPath(absolute);
    const risk = how === 'mention' || how === 'list' || how === 'read' ? READS : WRITES;
    const subjects = real.includes(UNKNOWN) ? commands : [{ target: real }, ...commands];
    return { type: 'path', path: real, access: how, risk, subjects };
  };
  const absolute = locate(word.text, scope);
  if (absolute.startsWith(UNKNOWN)) {
    // A path such as `$DIR/.ssh` may start at the home folder, so it is judged as if it did.
    const fromHome = absolutePath(`~${absolute.slice(UNKNOWN.length)}`, scope.cwd, scope.surroundings);
    return absolute.startsWith(`${UNKNOWN}/`) ? [act(fromHome, 'mention')] : [];
  }
  const isPattern = hasWildcard(word.text) && word.parts.some((part) => !part.quoted);
  const matches = isPattern ? expandGlob(absolute) : [];
  const onMatches = access === 'read' || access === 'list' ? 'mention' : access;
  return [act(absolute, access), ...matches.map((match) => act(match, onMatches))];
}

export function actsOnWrittenFile(file: WrittenFile, scope: Scope, commands: readonly Subject[]): Act[] {
  const { path: target, change, sources } = file;
  if (!sources) return actsOnWord(target, ACCESS_OF[change], scope, commands);
  const isFolder = target.text.endsWith('/') || statsOf(locate(target.text, scope))?.isDirectory();
  if (!isFolder) return actsOnWord(target, 'replace', scope, commands);
  return sources.flatMap((source) => {
    const matches = hasWildcard(source.text) ? expandGlob(locate(source.text, scope)) : [];
    return [source.text, ...matches].flatMap((name) => {
      const text = `${target.text}/${path.basename(name)}`;
      return actsOnWord({ text, parts: target.parts }, 'replace', scope, commands);
    });
  });
}

/** Overwriting a file of secrets loses them as removing it does. Making a new one is ordinary. */
export function actsOnLostSecret(word: Word, scope: Scope, places: Places, commands: readonly Subject[]): Act[] {
  const file = locate(word.text, scope);
  return places.isSecret(file) && statsOf(file)?.size ? actsOnWord(word, 'remove', scope, commands) : [];
}

/** Absolute, unless it starts with `UNKNOWN`. */
export function locate(text: string, { cwd, surroundings }: Scope): string {
  return text.startsWith(UNKNOWN) ? text : absolutePath(text, cwd, surroundings);
}

/** Removing a link leaves alone what it points to. */
function entryItself(absolute: string): string {
  const name = path.basename(absolute);
  const namesTheEntry = absolute.endsWith(name) && name !== '.' && name !== '..';
  return namesTheEntry ? path.join(realPath(path.dirname(absolute)), name) : realPath(absolute);
}
