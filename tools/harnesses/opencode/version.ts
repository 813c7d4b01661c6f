import { asKitError } from '../../lib/errors/errors.ts';
import { stampOfFile } from '../../lib/files/stamp.ts';
import type { Surroundings } from '../../lib/places/user-folders.ts';
import { findProgram } from '../../lib/process/find-program.ts';
import { runProcess } from '../../lib/process/run.ts';
import { obeyStopSignal } from '../../lib/process/stop-signals.ts';
import { brand } from './brand.ts';

const TIMEOUT_MS = 180_000;

const answers = new Map<string, Promise<number | undefined>>();

/**
 * The major version of the OpenCode on PATH, or `undefined` where it does not say. It is slow to start, so it is asked
 * again only once its file has changed, or in another folder, where a version manager may choose another release.
 */
export async function installedMajorVersion(surroundings: Surroundings): Promise<number | undefined> {
  const file = findProgram(brand.command, surroundings);
  if (file === undefined) return undefined;
  const key = JSON.stringify([file, stampOfFile(file), surroundings.cwd]);
  const answer = answers.get(key) ?? ask(surroundings);
  answers.set(key, answer);
  let major: number | undefined;
  try {
    major = await answer;
    return major;
  } finally {
    if (major === undefined) answers.delete(key);
  }
}

/** 1 prints `1.19.5`, and 2 prints `opencode v2.2.5`. If the program cannot be started, the launch will say so. */
async function ask(surroundings: Surroundings): Promise<number | undefined> {
  const run = await runProcess([brand.command, '--version'], { surroundings, timeoutMs: TIMEOUT_MS }).catch((error) => {
    if (!asKitError(error)) throw error;
  });
  if (!run || run.stoppedBy === 'timeout' || run.stoppedBy === 'abort') return undefined;
  if (run.stoppedBy) obeyStopSignal(run.stoppedBy);
  const major = /(\d+)\.\d+\.\d+/.exec(run.stdout)?.[1];
  return major === undefined ? undefined : Number(major);
}
