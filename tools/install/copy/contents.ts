import fs from 'node:fs';
import path from 'node:path';
import { KitError } from '../../lib/errors/errors.ts';
import { COMPILE_CACHE } from '../../lib/places/compile-cache.ts';
import { packagePath, packageVersion } from '../../lib/places/package-files.ts';
import type { Scope } from '../scope.ts';
import { commandIn, executables, launcherScript } from './launcher.ts';
import { isInstalledCopy } from './record.ts';

export const SKILL_FILE = 'SKILL.md';
/** Node fills it as the copy runs, so it is neither copied nor recorded. */
export const CACHE_FOLDER = `dist/${COMPILE_CACHE}`;

const COPIED = [
  'dist',
  'refs',
  'schemas',
  'templates',
  'permission-policy.json',
  'capability-registry.json',
  'LICENSE',
];
/** The library, and the plugins that a host loads from the package itself. */
const NOT_RUN_BY_THE_SKILL = /^dist\/(?:index\.js|types\/.*|\w+-bundle\.cjs|\w+-client\.js)$/;

/** A project's copy gets committed. It must arrive whole, but for what Node compiles on this machine. */
const IN_A_PROJECT = { '.gitignore': `!*\n/${CACHE_FOLDER}/\n`, '.gitattributes': '* -text linguist-vendored\n' };

/** By path, relative to the copy and with `/`. */
export type Contents = ReadonlyMap<string, Buffer>;

/** All that the skill needs to run by itself in `folder`. The skill's own file comes last, as the one that switches it on. */
export function contentsFor(folder: string, scope: Scope): Contents {
  if (isInstalledCopy()) {
    throw new KitError('wrong_state', 'An installed copy cannot install another. Use "npx handoff-kit" for this.');
  }
  const bin = executables();
  const manifest = { name: 'handoff-kit', version: packageVersion(), private: true, bin };
  const launchers = Object.entries(bin).map(([name, script]) => [
    `bin/${name}`,
    launcherScript(script, scope.surroundings),
  ]);
  const written: Record<string, string> = {
    ...(scope.kind === 'project' && IN_A_PROJECT),
    ...Object.fromEntries(launchers),
    'package.json': `${JSON.stringify(manifest, undefined, 2)}\n`,
    [SKILL_FILE]: skillText(folder, scope),
  };
  const copied = COPIED.flatMap(filesUnder).filter((name) => !NOT_RUN_BY_THE_SKILL.test(name));
  return new Map([
    ...copied.map((name) => [name, fs.readFileSync(packagePath(name))] as const),
    ...Object.entries(written).map(([name, text]) => [name, Buffer.from(text)] as const),
  ]);
}

export function isLauncher(name: string): boolean {
  return name.startsWith('bin/');
}

/** A command on a line of its own gets the path of this copy. In a project that path is relative, to suit every clone. */
function skillText(folder: string, { kind, top, surroundings }: Scope): string {
  const isRelative = kind === 'project';
  const command = (name: string): string =>
    commandIn(isRelative ? path.relative(top, folder) : folder, name, surroundings);
  const skill = fs.readFileSync(packagePath(SKILL_FILE), 'utf8').replace(/^handoff(?:-[a-z]+)?(?= )/gm, command);
  return `${skill}
## Where the commands are

They are not on the PATH. Where output or a file in \`refs/\` names \`handoff\`, run it from
this skill's folder as above${isRelative ? ", where paths are relative to the project's top folder" : ''}. That goes for a command that you give to the user too.
`;
}

function filesUnder(name: string): string[] {
  if (name === CACHE_FOLDER) return [];
  if (!fs.statSync(packagePath(name)).isDirectory()) return [name];
  const children = fs.readdirSync(packagePath(name)).sort();
  return children.flatMap((child) => filesUnder(`${name}/${child}`));
}
