// How a program of the copy is started where neither it nor Node need be on the PATH.
import fs from 'node:fs';
import path from 'node:path';
import { packagePath } from '../../lib/places/package-files.ts';
import type { Surroundings } from '../../lib/places/user-folders.ts';
import { findProgram } from '../../lib/process/find-program.ts';
import { commandLine } from '../../lib/text/wording.ts';
import { isInstalledCopy } from './record.ts';

/** A folder that Homebrew or a version manager names after one release of Node. */
const RELEASE_FOLDER = /\/v?\d+\.\d+\.\d+[^/]*\//;

/** Each executable's script, relative to the package, by its name. */
export function executables(): Readonly<Record<string, string>> {
  return JSON.parse(fs.readFileSync(packagePath('package.json'), 'utf8')).bin;
}

/** For any shell of this system. Windows keeps Node on the PATH, and its three shells share no other form. */
export function commandIn(folder: string, name: string, { platform }: Surroundings): string {
  if (platform !== 'win32') return commandLine([`${folder}/bin/${name}`], platform);
  return commandLine(['node', `${folder}/${executables()[name]}`.replaceAll('\\', '/')], platform);
}

/** How to start an executable of the package that is running. Those of an installed copy are not on the PATH. */
export function ownCommand(name: string, surroundings: Surroundings): string {
  return isInstalledCopy() ? commandIn(packagePath(), name, surroundings) : name;
}

/** The inverse of `commandIn`, for a command line that starts a program of some copy of the skill. */
export function folderIn(command: string, { platform }: Surroundings): string | undefined {
  const pattern = platform === 'win32' ? /^node "?(.+)\/dist\/[\w-]+\.cjs/ : /^'?(.+)\/bin\/handoff/;
  return pattern.exec(command)?.[1]?.replaceAll("'\\''", "'");
}

/** Tries the Node that installed it, then the PATH's, then whichever release has taken the first one's place. */
export function launcherScript(script: string, surroundings: Surroundings): string {
  const candidates = [quote(stableNodePath(surroundings)), '"$(command -v node)"', ...otherReleases()];
  return `#!/bin/sh
self=$0
[ -L "$self" ] && self=$(command -p readlink -f -- "$self")
for node in ${candidates.join(' ')}; do
  [ -x "$node" ] && exec "$node" "\${self%/*}/../${script}" "$@"
done
echo 'Handoff Kit cannot find Node.js. Install it, then run "npx handoff-kit update".' >&2
exit 127
`;
}

/** The link on the PATH outlives an upgrade; the file that it points at does not. */
function stableNodePath(surroundings: Surroundings): string {
  const onPath = findProgram('node', surroundings);
  return onPath !== undefined && fs.realpathSync(onPath) === process.execPath ? onPath : process.execPath;
}

function otherReleases(): string[] {
  const { execPath } = process;
  const release = RELEASE_FOLDER.exec(execPath);
  if (!release) return [quote(execPath)];
  const [before, after] = [execPath.slice(0, release.index), execPath.slice(release.index + release[0].length)];
  return [quote(execPath), `${quote(before)}/*/${quote(after)}`];
}

function quote(word: string): string {
  return commandLine([word.replaceAll(path.sep, '/')], 'linux');
}
