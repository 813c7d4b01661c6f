// Whether a run in one place of a repository takes in the package or folder of another run.
import path from 'node:path';
import { once } from '../../lib/laziness/once.ts';
import type { Run, ScopedCheck } from './run.ts';
import { EVERY_PACKAGE, isUnderTarget } from './scope.ts';

/** These go through every package or module below the folder that they are run in. */
const ENTERS_EVERY_PACKAGE = /^(?:turbo|lerna|nx run-many|gradlew?|mvnw?|dotnet|bun test)(?: |$)/;
/** What turbo, nx, pnpm and bun print when they run a task in many packages. */
const SHOWS_MANY_PACKAGES =
  /^ ?Tasks: +\d+ successful|ran targets? .{1,200} for \d+ projects|^Scope: (?:all )?\d+ |^\S+ \S+: (?:Exited with code \d+|Done)$/m;
/** A part of a path or of a package's name, or the label of a line. */
const NAME = /(?:^|\/|> )([^\s/@:]+)(?=[/@:\s])/gm;
/** These find every test below the folder that they are run in, unless it is in a project of its own. */
const SEARCHES_SUBFOLDERS = /^(?:go test|pytest)$/;
/** These look for the project's tasks in the folders above, so a task is the same from any of them. */
const FINDS_TASKS_ABOVE = /^(?:mise|just|task) /;

/** The packages and folders that one run went into. */
export interface Visits {
  readonly isEverywhere: boolean;
  has(place: string): boolean;
}

/** Gives the visits of any run that printed this output. The output is searched once, and only if that is needed. */
export function visitsShownIn(output: string): (run: Run) => Visits {
  const showsManyPackages = once(() => SHOWS_MANY_PACKAGES.test(output));
  const named = once(() => new Set(Array.from(output.matchAll(NAME), ([, name]) => name)));
  return ({ check, parts }) => {
    const commands = [check, ...parts];
    const isLimited = commands.some(({ site }) => site.workspace !== undefined);
    const isEverywhere = commands.some(entersEveryPackage) || (!isLimited && showsManyPackages());
    return { isEverywhere, has: (place) => isEverywhere || named().has(shortName(place)) };
  };
}

/** One package's run says nothing of another's. */
export function reaches(wide: ScopedCheck, narrow: ScopedCheck, visits: Visits): boolean {
  const [outer, inner] = [wide.site, narrow.site];
  if (outer.workspace !== inner.workspace) {
    const isFromTheTop = outer.workspace === undefined && outer.folder === inner.folder;
    return isFromTheTop && visits.has(inner.workspace ?? '');
  }
  // Where the wide run names its files, they have been compared with the narrow run's.
  if (outer.folder === inner.folder || !wide.scope.targets.includes(outer.folder)) return true;
  if (!isUnderTarget(inner.folder, outer.folder)) return wide.tool !== undefined && narrow.tool !== undefined;
  const isOnePart = narrow.scope.filters.length > 0 || !narrow.scope.targets.includes(inner.folder);
  if (FINDS_TASKS_ABOVE.test(narrow.name) || (isOnePart && SEARCHES_SUBFOLDERS.test(narrow.tool ?? ''))) return true;
  return [inner.folder, ...narrow.scope.targets].some((place) => visits.has(place));
}

/**
 * A run that picked a package by name, such as `@shop/core`, restated as a run in the other run's folder
 * `packages/core`.
 */
export function inFolderOf(run: Run, other: Run): Run {
  const { workspace, folder: top } = run.check.site;
  const { folder } = other.check.site;
  if (workspace === undefined || shortName(workspace) !== shortName(folder) || !isUnderTarget(folder, top)) return run;
  const move = (file: string): string =>
    isUnderTarget(file, top) ? path.posix.join(folder, relativeTo(top, file)) : file;
  const moved = (check: ScopedCheck): ScopedCheck => ({
    ...check,
    site: { ...check.site, folder, workspace: undefined },
    scope: { ...check.scope, targets: check.scope.targets.map(move) },
  });
  return { ...run, check: moved(run.check), parts: run.parts.map(moved) };
}

function entersEveryPackage({ name, scope, site }: ScopedCheck): boolean {
  return site.workspace === undefined && (ENTERS_EVERY_PACKAGE.test(name) || scope.additions.includes(EVERY_PACKAGE));
}

function relativeTo(folder: string, fileWithin: string): string {
  return folder === '.' ? fileWithin : fileWithin.slice(folder.length + 1);
}

/** The last part of a folder, of a scoped package or of a Gradle project's path. */
function shortName(place: string): string {
  return path.posix.basename(place.replace(/\/\*$/, '').replaceAll(':', '/'));
}
