// The programs that are checks by name. `checks` in the config adds more.
import type { Check } from './check.ts';
import type { CheckKind } from './output/tool-report.ts';

/** By their leading words. */
const NAMES_BY_KIND: Readonly<Record<CheckKind, string>> = {
  test: `
    ava, bun test, c8, cypress run, deno test, jasmine, jest, karma start, mocha, ng test, nyc, playwright test, tap,
    uvu, vitest, vscode-test, wdio, behave, manage.py test, nose2, py.test, pytest, setup.py test, unittest,
    cargo llvm-cov, cargo nextest, cargo tarpaulin, cargo test, ginkgo, go test, gotestsum,
    bazel test, cabal test, ctest, dart test, dotnet test, dune test, flutter test, forge test, lein test, meson test,
    mix test, stack test, swift test, zig test, artisan test, bats, behat, busted, cucumber, Invoke-Pester, pest, phpunit,
    prove, rails test, rspec`,
  lint: `
    biome check, biome ci, biome lint, deno lint, eslint, knip, next lint, ng lint, oxlint, standard, stylelint, xo,
    bandit, flake8, manage.py check, pre-commit run, prek run, pylint, ruff check, cargo clippy, go vet,
    golangci-lint run, govulncheck, staticcheck, actionlint, clang-tidy, cppcheck, dart analyze, detekt, flutter analyze,
    hadolint, Invoke-ScriptAnalyzer, ktlint, mix credo, phpcs, rubocop, shellcheck, standardrb, swiftlint,
    terraform validate, tflint`,
  types: `
    astro check, deno check, flow check, svelte-check, tsc, tsgo, vue-tsc, basedpyright, mypy, pyrefly check, pyright,
    ty check, mix dialyzer, phpstan, psalm, srb tc`,
  build: `
    astro build, next build, ng build, nuxt build, tsdown, tsup, vite build, webpack, compileall, py_compile,
    cargo build, cargo check, go build, bazel build, cabal build, cmake --build, docker build, dotnet build, dune build,
    meson compile, mix compile, msbuild, ninja, stack build, swift build, xcodebuild, zig build`,
};

export const TOOL_NAMES: readonly (readonly [name: string, kind: CheckKind])[] = Object.entries(NAMES_BY_KIND).flatMap(
  ([kind, names]) => names.split(',').map((name) => [name.trim(), kind as CheckKind] as const),
);

/** Programs that one flag, anywhere, makes a check. */
export const CHECK_BY_FLAG: readonly (readonly [program: RegExp, flag: string, kind: CheckKind])[] = [
  [/^(?:node|tsx)$/, '--test', 'test'],
  [/^(?:prettier|black|isort|rustfmt|(?:cargo|deno) fmt|ruff format)$/, '--check', 'lint'],
  [/^mix format$/, '--check-formatted', 'lint'],
  [/^dotnet format$/, '--verify-no-changes', 'lint'],
];

/** Other programs that run the same checks, so that a pass of either settles a failure of the other. */
const SAME_AS: Readonly<Record<string, string>> = {
  'py.test': 'pytest',
  'python -m unittest': 'unittest',
  'tsx --test': 'node --test',
  gotestsum: 'go test',
  'cargo nextest': 'cargo test',
  'rails test': 'minitest',
  tsgo: 'tsc',
  'golangci-lint run': 'golangci-lint',
  'biome check': 'biome',
  'biome ci': 'biome',
  'biome lint': 'biome',
  'ruff check': 'ruff',
  'playwright test': 'playwright',
  'cypress run': 'cypress',
};

/** What else a tool does, so that its pass is a pass of that too. */
const ALSO_DOES: Readonly<Record<string, readonly string[]>> = {
  pytest: ['unittest'],
  'go test': ['go build'],
  'go vet': ['go build'],
  'cargo build': ['cargo check'],
  'cargo clippy': ['cargo check'],
  'cargo test': ['cargo build', 'cargo check'],
  'dotnet test': ['dotnet build'],
  'mix test': ['mix compile'],
  'swift test': ['swift build'],
};

/** These print nothing when all is well. */
const QUIET =
  /^(?:tsc|vue-tsc|eslint|stylelint|flake8|py_compile|go build|go vet|staticcheck|shellcheck|actionlint|hadolint|cargo fmt|Invoke-ScriptAnalyzer)$/;

/** These exit 0 whatever they find, unless asked not to. */
const ALWAYS_EXITS_ZERO = /^Invoke-/;

/** One name for a tool, as it is typed or as its output is known. */
export function toolOf(name: string): string {
  return Object.hasOwn(SAME_AS, name) ? (SAME_AS[name] ?? name) : name;
}

export function doesTheWorkOf(tool: string, other: string): boolean {
  return tool === other || (Object.hasOwn(ALSO_DOES, tool) && ALSO_DOES[tool]?.includes(other) === true);
}

export function isQuiet({ tool = '', args }: Pick<Check, 'tool' | 'args'>): boolean {
  return (
    QUIET.test(tool) ||
    (/^cargo (?:build|check|clippy)$/.test(tool) && args.some((arg) => /^(?:-q|--quiet)$/.test(arg)))
  );
}

export function failsByExitCode(tool: string, args: readonly string[]): boolean {
  return !ALWAYS_EXITS_ZERO.test(tool) || args.some((arg) => /^-(?:CI|EnableExit)$/i.test(arg));
}
