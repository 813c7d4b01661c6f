import path from 'node:path';
import { checksAmongTasks } from './check-tasks.ts';

/** Test, lint, type-check and build commands, by their leading words. `checks` in the config adds more. */
const CHECKS = `
  astro build, astro check, ava, biome check, biome ci, biome lint, c8, cypress run, deno check, deno lint, deno test,
  eslint, jasmine, jest, mocha, next build, next lint, ng build, ng lint, ng test, nuxt build, nyc, oxlint,
  playwright test, stylelint, svelte-check, tap, tsc, tsgo, vite build, vitest, vue-tsc, webpack,
  basedpyright, compileall, flake8, manage.py check, manage.py test, mypy, nox, pre-commit run, py.test, py_compile,
  pylint, pyright, pytest, ruff check, setup.py test, tox, ty check, unittest,
  cargo build, cargo check, cargo clippy, cargo nextest, cargo test,
  go build, go test, go vet, golangci-lint run, gotestsum, staticcheck,
  bazel build, bazel test, cabal build, cabal test, cmake --build, ctest, dart analyze, dart test, docker build,
  dotnet build, dotnet test, dune build, dune test, flutter analyze, flutter test, lein test, meson test, mix compile,
  mix test, ninja, stack build, stack test, swift build, swift test, swiftlint, xcodebuild, zig build, zig test,
  artisan test, bats, pest, phpstan, phpunit, rails test, rspec, rubocop, shellcheck, terraform validate
`.split(',');
/** Programs that one flag, anywhere, makes a check. */
const CHECK_BY_FLAG: readonly (readonly [program: RegExp, flag: string])[] = [
  [/^(?:node|tsx)$/, '--test'],
  [/^(?:prettier|black|isort|rustfmt|(?:cargo|deno) fmt|(?:ruff|mix) format)$/, '--check'],
];

const INTERPRETER = /^(?:python[\d.]*|py|php|bash|sh)$/;
const INTERPRETER_OPTION = /^-(?:[Bbdeuvx]+|[WX].*|3[.\d]*)$/;
const SCRIPT_PROGRAMS = new Set(['node', 'tsx']);
/** A file of tests, or a shell script named for a check, run directly. */
const TEST_SCRIPT =
  /(?:^|[\\/._-])(?:(?:tests?|spec)\.(?:[cm]?[jt]s|py|sh)|(?:lint|checks?|build|verify)\.sh)$|^test_\w+\.(?:py|sh)$/;
const RUNS_NOTHING = /^(?:--(?:help|version|init|list|list-?tests|collect-only|dry-run|showConfig|watch(?:All)?)|-h)$/i;

export interface RecognisedCheck {
  /** The same for every spelling of one check, such as `npm test` for `npm run test`. */
  readonly name: string;
  readonly args: readonly string[];
}

/** The checks that one command runs: several for `make lint test`. */
export type CheckTable = (words: readonly string[]) => RecognisedCheck[];

export function checkTable(configured: readonly string[]): CheckTable {
  const byProgram = new Map<string, string[][]>();
  for (const entry of [...configured, ...CHECKS]) {
    const words = plainWords(entry.trim().split(/\s+/));
    byProgram.set(words[0] ?? '', [...(byProgram.get(words[0] ?? '') ?? []), words]);
  }
  const entryOf = (words: readonly string[]): string[] | undefined =>
    byProgram.get(words[0] ?? '')?.find((entry) => entry.every((word, index) => words[index] === word));
  return (written) => {
    const words = plainWords(written);
    const [program = '', ...args] = words;
    if (args.some((arg) => RUNS_NOTHING.test(arg)) || /^(?:tsc|eslint) -v$/.test(words.join(' '))) return [];
    const entry = entryOf(words);
    const check = entry ? { name: entry.join(' '), args: words.slice(entry.length) } : checkByFlag(words);
    if (check) return [check];
    const script = SCRIPT_PROGRAMS.has(program) ? args.find((arg) => !arg.startsWith('-')) : program;
    if (TEST_SCRIPT.test(script ?? '')) return [{ name: written.join(' '), args: [] }];
    return checksAmongTasks(program, args, (inner) => (entryOf(inner) ?? checkByFlag(inner)) !== undefined);
  };
}

function checkByFlag(words: readonly string[]): RecognisedCheck | undefined {
  for (const [program, flag] of CHECK_BY_FLAG) {
    const length = words.includes(flag) ? [1, 2].find((count) => program.test(words.slice(0, count).join(' '))) : 0;
    if (!length) continue;
    return {
      name: [...words.slice(0, length), flag].join(' '),
      args: words.slice(length).filter((arg) => arg !== flag),
    };
  }
  return undefined;
}

/** `pytest` for `python -u -m pytest`, `jest` for `node node_modules/.bin/jest`, `cargo test` for `cargo +nightly test`. */
function plainWords([first = '', ...rest]: readonly string[]): string[] {
  const program = path.win32.basename(first).replace(/\.(?:exe|cmd|bat)$|(?<=.)@[\w.^~-]+$/i, '');
  const after = (isSkipped: (word: string, index: number) => boolean): string[] => {
    const start = rest.findIndex((word, index) => !isSkipped(word, index));
    return start < 0 ? [] : rest.slice(start);
  };
  if (program === 'cargo') return [program, ...after((word) => /^(?:\+|-q$|--(?:locked|offline|frozen)$)/.test(word))];
  if (program === 'node') {
    const [script = '', ...args] = after((word) => word.startsWith('-'));
    if (/node_modules[\\/]/.test(script)) return plainWords([script.replace(/\.[cm]?js$/, ''), ...args]);
  }
  if (!INTERPRETER.test(program)) return [program, ...rest];
  const script = after(
    (word, index) => word === '-m' || INTERPRETER_OPTION.test(word) || /^-[WX]$/.test(rest[index - 1] ?? ''),
  );
  return script[0] && !script[0].startsWith('-') ? plainWords(script) : [program, ...rest];
}
