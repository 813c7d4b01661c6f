// What would be lost by a command that removes or overwrites files.
import path from 'node:path';
import { areAllIgnored } from '../../git/ignored.ts';
import type { Word } from '../../lib/shell/syntax.ts';
import { programName } from '../../lib/shell/words.ts';
import type { WrittenFile } from '../../lib/shell/written-files.ts';
import { realPath, statsOf } from '../policy/paths.ts';
import type { Places } from '../policy/places.ts';
import type { Policy } from '../policy/policy.ts';
import { matchesList } from '../policy/wildcard.ts';
import { type Scope, UNKNOWN } from './expand.ts';
import { pathsFoundBy } from './found-paths.ts';
import { expandGlob } from './glob.ts';
import { actsOnWrittenFile, locate } from './path-acts.ts';
import type { ProgramCall } from './program-call.ts';

/** Package caches, which are routinely deleted to keep a container's image small. */
const CACHE_IN_CONTAINER = /^\/var\/(?:cache|lib\/apt\/lists)\//;

/** Whether it changes something, and nothing but build output, scratch files and single files. */
export function losesNoWork(
  call: ProgramCall,
  written: readonly WrittenFile[],
  policy: Policy,
  places: Places,
): boolean {
  const { scope, elsewhere } = call;
  const hasDisposableName = (text: string): boolean =>
    path.posix
      .normalize(text)
      .split('/')
      .some((segment) => matchesList(segment, policy.disposable_folders));
  const isIrreplaceable = (name: string): boolean => matchesList(name.toLowerCase(), policy.irreplaceable);
  const mayBeWork = (file: string): boolean =>
    path.relative(places.project, file).split(path.sep).some(isIrreplaceable) ||
    places.isSecret(file) ||
    holdsRepository(file);
  const areRebuilt = (files: readonly string[]): boolean => {
    const others = files.filter((file) => !places.isDisposable(file));
    if (others.length === 0) return true;
    return !others.some(mayBeWork) && areAllIgnored(others, { ...scope.surroundings, cwd: places.project });
  };

  const found = pathsSupplied(call, written)?.map(atAnyDepth);
  if (found && elsewhere) return found.every(hasDisposableName);
  if (found) return !found.join().includes(UNKNOWN) && areRebuilt(found.map((text) => realPath(locate(text, scope))));
  if (written.length === 0) return false;
  if (elsewhere) return written.every(({ path: { text } }) => hasDisposableName(text) || CACHE_IN_CONTAINER.test(text));

  const unnamed = written.filter(({ path: { text } }) => !(staysInFolder(text) && hasDisposableName(text)));
  if (!unnamed.every((file) => isCertain(file.path, scope))) return false;
  const files = unnamed
    .flatMap((file) => actsOnWrittenFile(file, scope, []))
    .flatMap((act) => (act.type === 'path' ? [act.path] : []));
  // Plain `rm` would remove a single file too.
  return areRebuilt(files.filter((file) => isIrreplaceable(path.basename(file)) || !isSingleFile(file)));
}

/** Whether it is aimed at a whole folder, or at files that cannot be counted. */
export function reachesFolder({ args, scope }: ProgramCall, written: readonly WrittenFile[]): boolean {
  const statsAt = ({ text }: Word) => statsOf(locate(text, scope));
  const isFolder = (word: Word): boolean => word.text.endsWith('/') || statsAt(word)?.isDirectory() === true;
  // A deleted folder is told from a deleted file only by its name.
  const mayBeMany = (word: Word): boolean =>
    word.text.includes('*') ||
    word.text.includes(UNKNOWN) ||
    (!statsAt(word) && !path.basename(word.text).includes('.'));
  return args.operands.slice(1).some(isFolder) || written.some((file) => mayBeMany(file.path));
}

/** The paths that a search hands to it, where it does not name them itself. */
function pathsSupplied({ command, piped }: ProgramCall, written: readonly WrittenFile[]): string[] | undefined {
  // In `ForEach-Object { Remove-Item $_ }` the path is unknown, and comes from the pipe too.
  const namesNone = written.every((file) => file.path.text === UNKNOWN);
  const takesPipe = programName(command) === 'xargs' || (programName(command) === 'remove-item' && namesNone);
  return takesPipe ? piped?.trim().split(/\s+/) : pathsFoundBy(command);
}

/** A search goes into subfolders, where a `.gitignore` line such as `/bin` does not hold. */
function atAnyDepth(found: string): string {
  const [folder, name] = [path.posix.dirname(found), path.posix.basename(found)];
  if (name === UNKNOWN) return found === UNKNOWN ? found : folder;
  return found.includes('/') ? `${folder}/any-folder/${name}` : found;
}

/** Where the path does not exist yet, only its name can say whether it is a file or a folder. */
function isSingleFile(file: string): boolean {
  return statsOf(file)?.isFile() ?? /^[\w-][\w.-]*\.[a-z]\w*$/.test(path.basename(file));
}

/** Whether the path is known and lies below the working folder, so that its own text says what it names. */
function staysInFolder(text: string): boolean {
  return !path.isAbsolute(text) && !text.includes(UNKNOWN) && !/^~|\.\./.test(text);
}

/** After a `cd` that fails, `rm -r *` empties the folder that the shell was in before. */
function isCertain({ text }: Word, scope: Scope): boolean {
  return !locate(text, scope).includes(UNKNOWN) && (path.isAbsolute(text) || statsOf(scope.cwd) !== undefined);
}

/** Clones and worktrees are often kept in an ignored folder. */
function holdsRepository(folder: string): boolean {
  return [`${folder}/.git`, ...expandGlob(`${folder}/*/.git`)].some((file) => statsOf(file));
}
