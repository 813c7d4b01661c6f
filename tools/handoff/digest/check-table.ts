import path from 'node:path';

/** Test, lint, type-check and build commands, by their leading words. `checks` in the config adds more. */
const CHECKS = `
  ava, biome check, biome ci, biome lint, c8, cypress run, deno check, deno lint, deno test, eslint, jest, mocha,
  next build, ng build, ng lint, ng test, nyc, oxlint, playwright test, prettier --check, stylelint, svelte-check, tap,
  tsc, tsgo, vite build, vitest, vue-tsc, webpack,
  black --check, flake8, manage.py test, mypy, nox, pre-commit run, py.test, pylint, pyright, pytest, ruff check, tox,
  unittest,
  cargo build, cargo check, cargo clippy, cargo nextest, cargo test,
  go build, go test, go vet, golangci-lint run, gotestsum, staticcheck,
  bazel build, bazel test, cabal build, cabal test, cmake --build, ctest, dart analyze, dart test, dotnet build,
  dotnet test, flutter analyze, flutter test, meson test, mix compile, mix test, ninja, stack build, stack test,
  swift build, swift test, xcodebuild, zig build,
  artisan test, bats, pest, phpstan, phpunit, rails test, rspec, rubocop, shellcheck, terraform validate
`.split(',');

/** Programs that run a named task of the project. The task's name tells whether it is a check. */
const TASK_RUNNERS = new Set(
  'npm pnpm yarn bun make just task rake turbo nx composer gradle gradlew mvn mvnw sbt'.split(' '),
);
const CHECK_TASK =
  /(?:^|[:_-])(?:tests?|spec|e2e|lint|check|typecheck|tsc|build|compile|assemble|verify|validate)(?:$|[:_-])|^t$/;
const NOT_A_CHECK_TASK = /watch|clean|serve|dev$/;
const RUNNER_OPTIONS_WITH_A_VALUE = new Set(
  '-C -F -f -j -p -pl -w --cwd --dir --filter --prefix --workspace workspace'.split(' '),
);
const INTERPRETER = /^(?:python[\d.]*|py|php|bash|sh)$/;
const TEST_FLAG_PROGRAMS = new Set(['node', 'tsx']);
/** A file of tests, run directly. */
const TEST_SCRIPT = /(?:^|[\\/._-])(?:tests?|spec)\.(?:[cm]?[jt]s|py|sh)$|^test_\w+\.py$/;
const RUNS_NOTHING = /^(?:--(?:help|version|init|list|list-?tests|collect-only|dry-run|showConfig|watch(?:All)?)|-h)$/i;

export interface RecognisedCheck {
  /** The same for every spelling of one check, such as `npm test` for `npm run test`. */
  readonly name: string;
  readonly args: readonly string[];
}

export type CheckTable = (words: readonly string[]) => RecognisedCheck | undefined;

export function checkTable(configured: readonly string[]): CheckTable {
  const byProgram = new Map<string, string[][]>();
  for (const entry of [...configured, ...CHECKS]) {
    const words = withoutInterpreter(entry.trim().split(/\s+/));
    byProgram.set(words[0] ?? '', [...(byProgram.get(words[0] ?? '') ?? []), words]);
  }
  return (written) => {
    const words = withoutInterpreter(written);
    const [program = '', ...args] = words;
    if (args.some((arg) => RUNS_NOTHING.test(arg))) return undefined;
    const leading = byProgram.get(program)?.find((entry) => entry.every((word, index) => words[index] === word));
    if (leading) return { name: leading.join(' '), args: words.slice(leading.length) };
    if (TEST_FLAG_PROGRAMS.has(program) && args.includes('--test')) {
      return { name: `${program} --test`, args: args.filter((arg) => arg !== '--test') };
    }
    const script = TEST_FLAG_PROGRAMS.has(program) ? args.find((arg) => !arg.startsWith('-')) : program;
    if (TEST_SCRIPT.test(script ?? '')) return { name: written.join(' '), args: [] };
    return TASK_RUNNERS.has(program) ? recogniseTask(program, args, byProgram) : undefined;
  };
}

function recogniseTask(
  runner: string,
  args: string[],
  byProgram: Map<string, string[][]>,
): RecognisedCheck | undefined {
  const isTask = (arg: string, index: number): boolean =>
    !/^(?:-|run$|run-script$|clean$|workspace$)|=/.test(arg) && !RUNNER_OPTIONS_WITH_A_VALUE.has(args[index - 1] ?? '');
  const position = args.findIndex(isTask);
  const task = args[position];
  if (task === undefined) return runner === 'make' && !args.includes('clean') ? { name: 'make', args } : undefined;

  // `yarn jest` runs the program itself.
  const isProgram = byProgram.get(task)?.some((entry) => entry.every((word, index) => args[position + index] === word));
  const isBuild = runner.startsWith('mvn') && (task === 'package' || task === 'install');
  if (!isProgram && !isBuild && (!CHECK_TASK.test(task) || NOT_A_CHECK_TASK.test(task))) return undefined;
  const scope = args.slice(0, position).filter((arg) => !/^(?:run|run-script|-s|--silent|-j\d*)$/.test(arg));
  const spelled = task === 't' ? 'test' : task;
  const needsRun =
    (runner === 'npm' && spelled !== 'test') || (args.slice(0, position).includes('run') && runner === 'bun');
  return { name: [runner, ...scope, ...(needsRun ? ['run'] : []), spelled].join(' '), args: args.slice(position + 1) };
}

/** `pytest` for `python -m pytest`, and a program by its file's name alone. */
function withoutInterpreter([first = '', ...rest]: readonly string[]): string[] {
  const program = path.win32.basename(first).replace(/\.(?:exe|cmd|bat)$/i, '');
  const script = rest[0] === '-m' ? rest.slice(1) : rest;
  return INTERPRETER.test(program) && script[0] && !script[0].startsWith('-')
    ? withoutInterpreter(script)
    : [program, ...rest];
}
