// Lines which say that a command never began its work.
import { anyOf } from './sightings.ts';

const MISSING = anyOf([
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
  // The folder to run it in.
  /^(?:\S+: (?:(?:line )?\d+: )?)?cd: (?:.+: No such file or directory$|no such file or directory: |can't cd to )/,
  /^\S+:cd:\d+: no such file or directory: /,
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

const USAGE_ERROR = anyOf([
  // pytest, and other Python tools.
  /^(?:\S+|python -m \S+): error: (?:unrecognized arguments: |argument \S+: )/,
  /^ERROR: file or directory not found: /,
  // cargo, and other Rust tools.
  /^error: (?:unexpected argument '|package ID specification `|no \w+ target named `|manifest path `)/,
  /^error: (?:none of the selected packages contains|the package '\S+' does not contain) th(?:is|ese) features?: /,
  // go and golangci-lint.
  /^(?:flag provided but not defined|Error: unknown (?:shorthand )?flag): /,
  // bun, vitest, rspec and dotnet.
  /^Test filter ".*" had no matches/,
  /^(?:CACError: Unknown option |invalid option: -)/,
  /^MSBUILD : error MSB100[139]: /,
]);

export function isMissing(line: string): boolean {
  return MISSING.test(line);
}

export function isUsageError(line: string): boolean {
  return USAGE_ERROR.test(line);
}
