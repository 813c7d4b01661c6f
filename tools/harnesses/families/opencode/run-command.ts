import type { Surroundings } from '../../../lib/places/user-folders.ts';
import { runProcessSync } from '../../../lib/process/run-sync.ts';
import type { FinishedRun } from '../../contract/program.ts';
import type { Brand } from './brand.ts';

const TIMEOUT_MS = 180_000;

/** Runs one of OpenCode's commands that call no model. It believes PWD over its real working folder. */
export function runCommand({ command }: Brand, args: readonly string[], surroundings: Surroundings): FinishedRun {
  const env = { ...surroundings.env, PWD: surroundings.cwd };
  const run = runProcessSync([command, ...args], { surroundings: { ...surroundings, env }, timeoutMs: TIMEOUT_MS });
  return { ...run, stdout: run.stdout.toString() };
}
