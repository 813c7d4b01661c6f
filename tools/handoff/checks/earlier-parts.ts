// Some runs go on after one of their packages has failed, so a pass at their end says nothing of the rest.
import path from 'node:path';
import type { Subject } from './hearing.ts';
import type { ToolReport } from './output/tool-report.ts';
import type { ScopedCheck } from './run.ts';
import { EVERY_PACKAGE } from './scope.ts';
import { type FailureLine, failureLineOf, picksSeveral } from './task-runners.ts';
import type { Sign } from './visibility.ts';

/** These run the tasks of several packages or environments side by side, and close with a word on them all. */
const RUNS_MANY_TASKS = /^(?:turbo|nx|tox)\b/;
const END_OF_A_BUN_PACKAGE = /^\S+ \S+: Exited with code 0$/m;
const START_OF_AN_NPM_SCRIPT = /^> (\S+)@\d\S* \S+$/gm;

interface ToolRun {
  /** The check, and whatever its task is known to run. */
  readonly commands: readonly ScopedCheck[];
  readonly output: string;
}

/** A tool that goes through parts by itself. */
interface ToolInParts {
  readonly goesOn: (run: ToolRun) => boolean;
  /** What it prints last if any part failed. */
  readonly closing?: FailureLine;
  /** Typical lines of an earlier part's failure, where they are not those of any other. */
  readonly samples?: readonly string[];
}

const TOOLS: Readonly<Record<string, ToolInParts>> = {
  'go test': { goesOn: ({ commands }) => !commands.some(namesOneGoPackage), closing: { line: 'FAIL' } },
  'cargo test': {
    goesOn: (run) => hasOption(run, /^--no-fail-fast$/),
    closing: { line: 'error: 1 target failed:', isOnStderr: true },
  },
  'mvn test': {
    goesOn: (run) => hasOption(run, /^(?:-fae|--fail-at-end)$/),
    closing: { line: '[INFO] BUILD FAILURE' },
  },
  'sbt test': { goesOn: () => true, closing: { line: '[error] (Test / test) sbt.TestsFailedException' } },
  'dotnet test': { goesOn: (run) => !namesItsProject(run) },
  // XCTest runs before swift-testing, and its last count is its total.
  'swift test': {
    goesOn: (run) => !/Executed \d+ test/.test(run.output) && !hasOption(run, /^--disable-xctest$/),
    samples: [
      "Test Case 'CartTests.testTotal' failed (0.002 seconds)",
      'CartTests.swift:9: error: CartTests.testTotal',
      'Executed 2 tests, with 1 failure',
    ],
  },
};

/** The signs of an earlier part's failure, or `undefined` where the run has one part or stops at a failure. */
export function earlierPartSigns(report: ToolReport, { check, parts }: Subject, output: string): Sign[] | undefined {
  const run = { commands: [check, ...parts], output };
  const runners = run.commands.filter(runsSeveralTasks);
  const tool = Object.hasOwn(TOOLS, report.tool) && !report.statesTotal ? TOOLS[report.tool] : undefined;
  const isInPackages = runners.length > 0 || showsSeveralPackages(run);
  if (!isInPackages && !tool?.goesOn(run)) return undefined;

  const closings = isInPackages ? runners.map(closingOf) : [tool?.closing];
  // A failing part may have no test that passed, and a search for `passed` would then miss its summary.
  const samples = (tool?.samples ?? report.failureSamples).map((line) => line.replace(/, \d+ passed/, ''));
  return [
    ...samples.map((line) => ({ line, linesBelow: Number.POSITIVE_INFINITY })),
    ...closings.flatMap((closing) => (closing ? { ...closing, linesBelow: 0 } : [])),
  ];
}

function runsSeveralTasks({ name, scope, site, tool }: ScopedCheck): boolean {
  if (RUNS_MANY_TASKS.test(name) || picksSeveral(site.workspace)) return true;
  return tool === undefined && (scope.additions.includes(EVERY_PACKAGE) || name.startsWith('yarn workspaces foreach'));
}

/** The last line of a runner whose task failed. Bun prints none when it runs the scripts of several packages. */
function closingOf({ name }: ScopedCheck): FailureLine | undefined {
  return name.startsWith('bun ') ? undefined : failureLineOf(name.split(' '));
}

/** Where the command behind a task is unknown, its output may still show that it ran in several packages. */
function showsSeveralPackages({ commands, output }: ToolRun): boolean {
  if (commands.some(({ site }) => site.workspace !== undefined)) return false;
  const packages = new Set(Array.from(output.matchAll(START_OF_AN_NPM_SCRIPT), ([, name]) => name));
  return packages.size > 1 || END_OF_A_BUN_PACKAGE.test(output);
}

function hasOption({ commands }: ToolRun, option: RegExp): boolean {
  return commands.some(({ args }) => args.some((arg) => option.test(arg)));
}

function namesOneGoPackage({ tool, scope: { targets } }: ScopedCheck): boolean {
  return tool === 'go test' && targets.length === 1 && targets.every((target) => /\*$|\.go$/.test(target));
}

/** A folder may hold a solution or a project. It is a project if the tests ran from an assembly of its name. */
function namesItsProject({ commands, output }: ToolRun): boolean {
  const targets = commands.flatMap(({ scope }) => scope.targets);
  return targets.some(
    (target) => /\.(?:\w\wproj|dll)$/.test(target) || output.includes(`${path.posix.basename(target)}.dll`),
  );
}
