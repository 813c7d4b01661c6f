// Whether one check does the work of another, going by their names and leaving aside their files and options.
import type { Check } from './check.ts';
import { taskIncludes } from './task-names.ts';
import { doesTheWorkOf } from './tools.ts';

/** Runners that serve one language, with the tools of that language. The others may run anything. */
const LANGUAGES: readonly (readonly [runner: RegExp, tool: RegExp])[] = [
  [
    /^(?:npm|pnpm|yarn|bun|node|turbo|nx|lerna)\b/,
    /^(?:ava|biome|bun|cypress|eslint|jest|mocha|next|node|oxlint|playwright|prettier|tap|tsx|(?:vue-)?tsc|vite)/,
  ],
  [/^(?:tox|nox|hatch|pdm|poe)\b/, /^(?:black|flake8|mypy|pylint|pyright|pytest|ruff|unittest)/],
  [/^composer\b/, /^(?:pest|php|psalm)/],
  [/^rake\b/, /^(?:rspec|rubocop|minitest)/],
  [/^(?:gradlew?|mvnw?|sbt)\b/, /^(?:gradle|mvn|sbt|javac)/],
];

/** Gradle and Maven go through their phases in order, up to the one that is named. */
const PHASES: readonly (readonly RegExp[])[] = [
  [/^gradlew? .*\b(?:compile\w*|classes|testClasses)$/, ...['test', 'check', 'build'].map(phaseOf('gradlew?'))],
  ['compile', 'test-compile', 'test', 'package', 'verify', 'install'].map(phaseOf('mvnw?')),
];

export function doesAsMuch(wide: Check, narrow: Check): boolean {
  if (wide.tool !== undefined && narrow.tool !== undefined) return doesTheWorkOf(wide.tool, narrow.tool);
  if (wide.task === undefined || narrow.task === undefined) return wide.name === narrow.name;
  const lead = phasesAhead(wide, narrow);
  if (lead !== undefined) return lead >= 0;
  const [one, other] = [wide, narrow].map(({ name }) => toolsOfRunner(name) ?? name.split(' ')[0]);
  return one === other && taskIncludes(wide.task, narrow.task);
}

/** `mvn test` stops short of `mvn verify`, though both print the same kind of summary. */
export function stopsShortOf(wide: Check, narrow: Check): boolean {
  return (phasesAhead(wide, narrow) ?? 0) < 0;
}

/** `npm test` may run jest, and hardly pytest. */
export function mayRun(task: Check, tool: string): boolean {
  return toolsOfRunner(task.name)?.test(tool) ?? true;
}

/** `undefined` where the two are not phases of one build tool, or the first only compiles a part. */
function phasesAhead(wide: Check, narrow: Check): number | undefined {
  for (const phases of PHASES) {
    const [last = -1, needed = -1] = [wide, narrow].map(({ name }) => phases.findIndex((phase) => phase.test(name)));
    if (last > 0 && needed >= 0) return last - needed;
  }
  return undefined;
}

function toolsOfRunner(name: string): RegExp | undefined {
  return LANGUAGES.find(([runner]) => runner.test(name))?.[1];
}

function phaseOf(runner: string): (phase: string) => RegExp {
  return (phase) => new RegExp(`^${runner} (?:.*:)?${phase}$`);
}
