// What the programs around a check say of it: package managers, task runners, containers and shells.
import { anyOf } from './sightings.ts';

/** Coverage below its threshold: jest, vitest and nyc, pytest-cov, coverage.py, SimpleCov, mix. */
const COVERAGE_FAILURE = anyOf([
  /^Jest: .*(?:threshold .*not met|does not meet .*threshold)/,
  /^ERROR: Coverage for \w+ .* does not meet /,
  /^FAIL Required test coverage of /,
  /^(?:ERROR: )?Coverage failure: /,
  /^SimpleCov failed with exit /,
  /^Coverage test failed, threshold not met/,
]);

const TROUBLE = anyOf([
  // Package managers: npm, pnpm, yarn, bun, composer.
  /^npm (?:error|ERR!) /,
  /^\s*\[?(?:ELIFECYCLE|ERR_PNPM_[A-Z_]+)\b/,
  /^error Command failed with (?:exit code|signal)/,
  /^(?:The command failed in workspace |Failed with errors in \d)/,
  /^error: (?:script )?"[^"]+" (?:exited with code|was terminated)/,
  /^Exited with code [1-9]\d*$/,
  /^Script .+ returned with error code [1-9]/,
  // Task runners: make, mise, just, task, turbo, nx, lerna, rake, mix.
  /^(?:g|mingw32-)?make(?:\[\d+\])?: \*\*\* /,
  /^(?:mise )?ERROR (?:task failed|.* exited with non-zero status)/,
  /^error: [Rr]ecipe `[^`]+` (?:failed|was terminated)/,
  /^task: Failed to run task /,
  /^\s*ERROR +run failed: /,
  /^\s*(?:Tasks: +(?<successful>\d+) successful, (?!\k<successful> total)|Failed: +\S+#\S)/,
  /^\s*(?:> +)?(?:NX|Lerna \(powered by Nx\)) +(?:Running|Ran) targets? .* failed/,
  /^rake aborted!$/,
  /^\*\* \(Mix\) /,
  // tox, nox, pre-commit, husky.
  /^ +[\w.-]+: FAIL code -?\d+/,
  /^ +evaluation failed :\(/,
  /^nox > (?:Session \S+ (?:failed|raised|aborted)|Command .+ failed with exit code)/,
  /^[^.].*\.{3}Failed$/,
  /^husky - \S+ (?:script failed|hook exited with code)/,
  // Containers.
  /^[a-z][\w.-]*[-_]\d+ exited with code [1-9]/,
  /^ERROR: failed to (?:build|solve): /,
  // A signal, as shells report it, and a time limit, as harnesses do.
  /^(?:\S+: (?:line \d+: )? *\d+ )?(?:Segmentation fault|Killed|Aborted|Terminated|Bus error|Abort trap)(?:$|: \d| +\(core| {2})/,
  /^zsh: (?:segmentation fault|killed|abort|terminated|bus error) /,
  /^FATAL ERROR: .*out of memory/,
  /^(?:Error: )?[Cc]ommand timed out/,
  /^timeout: sending signal /,
  /^==\d+== ?ERROR: \w+Sanitizer/,
  // Failures outside any test, after which the counts still look like a pass.
  COVERAGE_FAILURE,
  /^Vitest caught \d+ unhandled errors? /,
]);

const CRASH = anyOf([
  /^Traceback \(most recent call last\):$/,
  /^Node\.js v\d+\.\d+\.\d+$/,
  /^(?:panic|fatal error): \S/,
  /^Exception in thread "main" /,
  /^(?:PHP )?Fatal error: /,
  /^Fatal Python error: /,
  // Several tools end with this word. In a cut output, nothing else may be left to say which tool it was.
  /^FAIL$/,
  /^Found [1-9]\d* errors?\.$/,
]);

const SUCCESS = anyOf([
  // turbo, nx and tox.
  /^\s*Tasks: +(?<tasks>[1-9]\d*) successful, \k<tasks> total$/,
  /^\s*(?:> +)?(?:NX|Lerna \(powered by Nx\)) +Successfully ran targets? /,
  /^ +congratulations :\)/,
]);

/** Something that ran the checks says that the run failed or died. */
export function isTrouble(line: string): boolean {
  return TROUBLE.test(line);
}

export function isCoverageFailure(line: string): boolean {
  return COVERAGE_FAILURE.test(line);
}

/** A program died, which may also be one that a test ran on purpose. */
export function isCrash(line: string): boolean {
  return CRASH.test(line);
}

/** A task runner says that every task succeeded. */
export function isSuccess(line: string): boolean {
  return SUCCESS.test(line);
}
