import fs from 'node:fs';
import path from 'node:path';
import { homeFolder, type Surroundings } from '../../lib/places/user-folders.ts';

const MAX_LINKS = 40;
const SEPARATORS = path.sep === '/' ? '/' : /[\\/]/;

/** Set while `withLinksRemembered` runs. */
let remembered: { readonly links: Map<string, string | null>; readonly folders: Map<string, Folder> } | undefined;

interface Folder {
  readonly real: string;
  readonly exists: boolean;
}

/** Within `work` each path is examined once: the roots of a policy share most of their folders. */
export function withLinksRemembered<T>(work: () => T): T {
  remembered = { links: new Map(), folders: new Map() };
  try {
    return work();
  } finally {
    remembered = undefined;
  }
}

/** With `~` filled in, but `..` left standing: what it means depends on the links before it. */
export function absolutePath(written: string, folder: string, surroundings: Surroundings): string {
  if (written === '~' || written.startsWith('~/') || written.startsWith(`~${path.sep}`)) {
    return homeFolder(surroundings) + written.slice(1);
  }
  const native = surroundings.platform === 'win32' ? nativeWindowsPath(written) : written;
  return path.isAbsolute(native) ? native : folder + path.sep + native;
}

/** Where the system would end up: links are followed, dangling ones too, and what does not exist yet is kept. */
export function realPath(absolute: string): string {
  const cut = absolute.lastIndexOf('/');
  if (!remembered || cut <= 0 || path.sep !== '/') return followFromRoot(absolute);
  const [written, name] = [absolute.slice(0, cut), absolute.slice(cut + 1)];
  const folder = remembered.folders.get(written) ?? examineFolder(written);
  remembered.folders.set(written, folder);
  const isPlainName = name !== '' && name !== '.' && name !== '..';
  return isPlainName && !folder.exists ? childOf(folder.real, name) : follow(folder.real, [name]);
}

/** By whole segments, so `/repo-old` is not within `/repo`. A folder is within itself. */
export function isWithin(file: string, root: string, platform: NodeJS.Platform): boolean {
  return comparable(file, platform).startsWith(comparable(root, platform));
}

/** One spelling for each file, ending in a slash. Case is ignored where the file system usually ignores it. */
export function comparable(file: string, platform: NodeJS.Platform): string {
  const slashed = platform === 'win32' ? nativeWindowsPath(file).replaceAll('\\', '/') : file;
  const closed = slashed.endsWith('/') ? slashed : `${slashed}/`;
  const ignoresCase = platform === 'win32' || platform === 'darwin' || /^\/mnt\/[a-z]\//.test(closed);
  return ignoresCase ? closed.normalize().toLowerCase() : closed;
}

/** `undefined` for whatever cannot be examined, such as a name that is too long. */
export function statsOf(file: string, stat: fs.StatSyncFn = fs.statSync): fs.Stats | undefined {
  try {
    return stat(file, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

function examineFolder(absolute: string): Folder {
  const real = followFromRoot(absolute);
  return { real, exists: fs.existsSync(real) };
}

function followFromRoot(absolute: string): string {
  return follow(path.resolve(path.parse(absolute).root), segmentsInReverse(absolute));
}

function follow(start: string, reversedSegments: string[]): string {
  let resolved = start;
  let pending = reversedSegments;
  let links = 0;
  for (let segment = pending.pop(); segment !== undefined; segment = pending.pop()) {
    if (segment === '' || segment === '.') continue;
    const next = segment === '..' ? path.dirname(resolved) : childOf(resolved, segment);
    const target = links < MAX_LINKS ? linkTarget(next) : undefined;
    if (target === undefined) {
      resolved = path.sep === '/' ? next : longName(next);
    } else {
      links++;
      pending = pending.concat(segmentsInReverse(target));
      if (path.isAbsolute(target)) resolved = path.resolve(path.parse(target).root);
    }
  }
  return resolved;
}

/** `C:\x` as itself, whether it came with the long-path prefix, from Git Bash or from WSL. */
function nativeWindowsPath(written: string): string {
  return written.replace(/^\\\\\?\\(?=[a-z]:)/i, '').replace(/^(?:\/mnt)?\/([a-z])\//i, '$1:/');
}

function segmentsInReverse(file: string): string[] {
  return file.slice(path.parse(file).root.length).split(SEPARATORS).reverse();
}

function childOf(folder: string, name: string): string {
  return folder.endsWith(path.sep) ? folder + name : folder + path.sep + name;
}

function linkTarget(file: string): string | undefined {
  // These links lead to this process's own files, and not to those of the command that is being judged.
  if (file === '/dev/fd' || file.startsWith('/dev/std')) return undefined;
  let target = remembered?.links.get(file);
  if (target === undefined) target = statsOf(file, fs.lstatSync)?.isSymbolicLink() ? fs.readlinkSync(file) : null;
  remembered?.links.set(file, target);
  return target ?? undefined;
}

/** Windows also knows `Program Files` as `PROGRA~1`. */
function longName(file: string): string {
  return /~\d/.test(file) && fs.existsSync(file) ? fs.realpathSync.native(file) : file;
}
