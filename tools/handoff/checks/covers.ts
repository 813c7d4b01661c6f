// Whether a later run of a check does all that an earlier one did, so that only the later result counts.
import path from 'node:path';
import type { Run, ScopedCheck } from './run.ts';
import { includes, isWithin, type Scope } from './scope.ts';
import { isSuiteApart, isWholeSuite, taskIncludes } from './task-names.ts';
import { doesTheWorkOf } from './tools.ts';

/** Runners that serve one language, with the tools of that language. The others may run anything. */
const LANGUAGES: readonly (readonly [runner: RegExp, tool: RegExp])[] = [
  [
    /^(?:npm|pnpm|yarn|bun|node|turbo|nx|lerna)\b/,
    /^(?:ava|biome|bun|cypress|eslint|jest|mocha|next|node|oxlint|playwright|prettier|tap|tsx|(?:vue-)?tsc|vite)/,
  ],
  [/^(?:tox|nox|hatch|pdm|poe)\b/, /^(?:black|flake8|mypy|pylint|pyright|pytest|ruff|unittest)/],
  [/^composer\b/, /^(?:pest|php|psalm)/],
  [/^rake\b/, /^(?:rails|rspec|rubocop|minitest)/],
  [/^(?:gradlew?|mvnw?|sbt)\b/, /^(?:gradle|mvn|sbt|javac)/],
];
const EVERY_PACKAGE = /^(?:workspaces?|ws|r|recursive)$/;
/** These find every test below the folder that they are run in. */
const SEARCHES_SUBFOLDERS = /^(?:go test|pytest|bun test)$/;
/** These look for the project's tasks in the folders above, so a task is the same from any of them. */
const FINDS_TASKS_ABOVE = /^(?:mise|just|task) /;

/** `output` is the later run's. A run from the top of a monorepo covers a package only if that names the package. */
export function covers(later: Run, earlier: Run, output: string): boolean {
  if (later.check.site.place !== earlier.check.site.place) return false;
  const wides = [later.check, ...later.parts];
  const visits = (place: string): boolean => wides.some(runsInEveryPackage) || names(output, place);
  const isCovered = (narrow: ScopedCheck): boolean =>
    wides.some(
      (wide) =>
        doesAsMuch(wide, narrow) && includes(scopeFor(wide, narrow), narrow.scope) && reaches(wide, narrow, visits),
    );
  if (isCovered(earlier.check)) return true;
  if (!earlier.check.kinds.every((kind) => later.kinds.includes(kind))) return false;
  const parts = earlier.parts.filter(({ tool }) => tool !== undefined && earlier.tools.includes(tool));
  if (parts.length > 0 && earlier.check.args.length === 0 && parts.every(isCovered)) return true;
  return isWholeOfIt(later, earlier) && reaches(later.check, earlier.check, visits);
}

function runsInEveryPackage({ name, scope, site }: ScopedCheck): boolean {
  const isRecursive =
    /^(?:turbo|lerna|nx run-many) /.test(name) || scope.additions.some((option) => EVERY_PACKAGE.test(option));
  return isRecursive && site.workspace === undefined;
}

/** Tests compile all of their package, whichever of them are picked. */
function scopeFor({ kinds, scope }: ScopedCheck, narrow: ScopedCheck): Scope {
  return kinds.includes('test') && narrow.kinds.includes('build') ? { ...scope, filters: [] } : scope;
}

function doesAsMuch(wide: ScopedCheck, narrow: ScopedCheck): boolean {
  if (wide.tool !== undefined && narrow.tool !== undefined) return doesTheWorkOf(wide.tool, narrow.tool);
  if (wide.task === undefined || narrow.task === undefined) return wide.name === narrow.name;
  const [one, other] = [wide, narrow].map(({ name }) => languageOf(name) ?? name.split(' ')[0]);
  return one === other && taskIncludes(wide.task, narrow.task);
}

/** The project's own suite, or a tool run on everything, stands for any ordinary run of the same tools. */
function isWholeOfIt(later: Run, earlier: Run): boolean {
  const [wide, narrow] = [later.check, earlier.check];
  if (!isUnrestricted(wide) || (wide.tool !== undefined && narrow.tool !== undefined)) return false;
  // Where the task showed what it runs, that has been compared already.
  const isKnown = later.parts.some(({ tool }) => tool !== undefined && earlier.tools.includes(tool));
  if (isKnown && (narrow.tool !== undefined || !later.parts.some(isUnrestricted))) return false;
  const isApart = isSuiteApart(narrow.task ?? '') || narrow.scope.additions.length + narrow.scope.configs.length > 0;
  if (isApart) return false;
  if (later.tools.length > 0 && earlier.tools.length > 0) {
    return earlier.tools.every((tool) => later.tools.some((other) => doesTheWorkOf(other, tool)));
  }
  const { tool } = narrow;
  const isOfThatLanguage = tool !== undefined && (languageOf(wide.name)?.test(tool) ?? true);
  return isOfThatLanguage && narrow.kinds.every((kind) => wide.kinds.includes(kind));
}

function isUnrestricted({ task, tool, scope, site }: ScopedCheck): boolean {
  const isWhole = task === undefined ? tool !== undefined : isWholeSuite(task);
  const limits = scope.filters.length + scope.configs.length + scope.others.length;
  return isWhole && limits === 0 && scope.targets.includes(site.folder);
}

/** One package's run says nothing of another's. */
function reaches(wide: ScopedCheck, narrow: ScopedCheck, visits: (place: string) => boolean): boolean {
  const [outer, inner] = [wide.site, narrow.site];
  if (outer.workspace !== inner.workspace) {
    const isFromTheTop = outer.workspace === undefined && outer.folder === inner.folder;
    return isFromTheTop && visits(inner.workspace ?? '');
  }
  if (outer.folder === inner.folder || !wide.scope.targets.includes(outer.folder)) return true;
  if (!isWithin(inner.folder, outer.folder)) return wide.tool !== undefined && narrow.tool !== undefined;
  const isOnePart = narrow.scope.filters.length > 0 || !narrow.scope.targets.includes(inner.folder);
  if (FINDS_TASKS_ABOVE.test(narrow.name) || (isOnePart && SEARCHES_SUBFOLDERS.test(narrow.tool ?? ''))) return true;
  return [inner.folder, ...narrow.scope.targets].some(visits);
}

/** As a part of a path or of a package's name, or as the label of a line. */
function names(output: string, place: string): boolean {
  const name = path.posix.basename(place.replace(/\/\*$/, ''));
  const marks = [`/${name}/`, `/${name}@`, `/${name} `, `/${name}\t`, `/${name}\n`, `/${name}:`, `> ${name}@`];
  return [...marks, `\n${name}/`, `\n${name}:`, `\n${name} `].some((mark) => `\n${output}`.includes(mark));
}

function languageOf(name: string): RegExp | undefined {
  return LANGUAGES.find(([runner]) => runner.test(name))?.[1];
}
