import { anyOf } from './sightings.ts';

const TROUBLE = anyOf([
  // Package managers: npm, pnpm, yarn, bun, composer.
  /^npm (?:error|ERR!) /,
  /^\s*\[?(?:ELIFECYCLE|ERR_PNPM_[A-Z_]+)\b/,
  /^error Command failed with (?:exit code|signal)/,
  /^error: (?:script )?"[^"]+" (?:exited with code|was terminated)/,
  /^Exited with code [1-9]\d*$/,
  /^Script .+ returned with error code [1-9]/,
  // Task runners: make, mise, just, task, turbo, nx, lerna, rake, mix.
  /^(?:g|mingw32-)?make(?:\[\d+\])?: \*\*\* /,
  /^(?:mise )?ERROR (?:task failed|.* exited with non-zero status)/,
  /^error: [Rr]ecipe `[^`]+` (?:failed|was terminated)/,
  /^task: Failed to run task /,
  /^\s*ERROR +run failed: /,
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
  // Coverage below its threshold: jest, vitest and nyc, pytest-cov, coverage.py, SimpleCov, mix.
  /^Jest: .*(?:threshold .*not met|does not meet .*threshold)/,
  /^ERROR: Coverage for \w+ .* does not meet /,
  /^FAIL Required test coverage of /,
  /^(?:ERROR: )?Coverage failure: /,
  /^SimpleCov failed with exit /,
  /^Coverage test failed, threshold not met/,
  // Errors outside any test, after which the counts still look like a pass.
  /^Vitest caught \d+ unhandled errors? /,
]);

const CRASH = anyOf([
  /^Traceback \(most recent call last\):$/,
  /^Node\.js v\d+\.\d+\.\d+$/,
  /^(?:panic|fatal error): \S/,
  /^Exception in thread "main" /,
  /^(?:PHP )?Fatal error: /,
  /^Fatal Python error: /,
  // Several tools close with these words, and a cut can leave nothing to tell them apart.
  /^FAIL$/,
  /^Found [1-9]\d* errors?\.$/,
]);

const MISSING_PROGRAM = anyOf([
  // Shells, and programs that run another.
  /^\S+: (?:(?:line )?\d+: )?(?:exec: )?\S+: (?:command )?not found$/,
  /^(?:zsh|\(eval\)|bun|bundler)(?::\d+)?: command not found: /,
  /^(?:\S*\/)?(?:ba)?sh: (?:line \d+: )?\.{0,2}[\w.-]*\/\S+: No such file or directory$/,
  /^(?:zsh|\(eval\))(?::\d+)?: no such file or directory: \./,
  /^fish: Unknown command/,
  /^(?:\/usr\/bin\/)?env: \S+: No such file or directory$/,
  /^timeout: failed to run command \S+: No such file/,
  /^(?:\S+ ?: |\s+\| )?The term '[^']+' is not recognized as /,
  /^'[^']+' is not recognized as an internal or external command/,
  // Package managers.
  /^npm (?:error|ERR!) (?:[Mm]issing script: |could not determine executable to run)/,
  /^\s*\[?ERR_PNPM_(?:\w*NO_SCRIPT|\w+\]?\s+Command "[^"]+" not found)/,
  /^error Command "[^"]+" not found/,
  /^Usage Error: Couldn't find a script named /,
  /^error: Script not found "/,
  /^\S*python[\d.]*(?:\.exe)?: No module named \S+$/,
  /^error: Failed to spawn: `/,
  /^Command not found: \S+$/,
  /^error: no such (?:sub)?command: `/,
  // Task runners. A target that another one needs is a broken build, not a missing task.
  /^g?make(?:\[\d+\])?: \*\*\* (?:No rule to make target [`'][^']+'\.|No targets specified and no makefile)/,
  /^g?make(?:\[\d+\])?: [^\s:]+: (?:No such file or directory|Command not found)$/,
  /^mise ERROR no tasks? (?:\S+ found|defined|named)/,
  /^error: (?:[Jj]ustfile does not contain recipe|[Nn]o justfile found)/,
  /^task: (?:Task "[^"]+" does not exist|No Taskfile found)/,
  /^.{0,12}Could not find task `[^`]+` in project/,
  /^.{0,12}Cannot find configuration for task /,
  /^Task '[^']+' not found in (?:root )?project /,
  /^Don't know how to build task '/,
  /^\*\* \(Mix\) The task "[^"]+" could not be found/,
]);

/** Something that ran the checks says that the run failed or died. */
export function isTrouble(line: string): boolean {
  return TROUBLE.test(line);
}

/** A program died, which may also be one that a test ran on purpose. */
export function isCrash(line: string): boolean {
  return CRASH.test(line);
}

export function isMissingProgram(line: string): boolean {
  return MISSING_PROGRAM.test(line);
}
