// Failures that a command mends by succeeding, though it is no run of a check.

import path from 'node:path';
import { once } from '../../lib/laziness/once.ts';
import { holds } from '../shell/facts.ts';
import type { Line, LineStep } from '../shell/line.ts';
import { resolveIn } from '../shell/variables.ts';
import type { Observed } from './evidence.ts';
import { asCheck } from './known-by-output.ts';
import { filesOf } from './planned.ts';
import { labelOf, type Run } from './run.ts';

/** What is deleted here is built again, failures and all. */
const BUILD_OUTPUT = /(?:^|\/)(?:_?build[\w-]*|cmake-build[\w-]*|dist|out|target|bin|obj|node_modules|\.venv)$/;

/** Tells which earlier runs the line has settled. It is `undefined` for a line that can settle none. */
export function mendedBy(
  { steps, onSuccess }: Line,
  { exitCode, failed, isUnfinished }: Observed,
  relative: (file: string) => string,
): ((run: Run) => boolean) | undefined {
  if (exitCode || failed || isUnfinished) return undefined;
  // A formatter or an `rm` is taken at its word unless the line failed. Any other step must be seen to succeed.
  const writers = steps.filter(({ writes }) => writes.length > 0);
  const workers = steps.filter(({ role, fact }) => role === 'works' && exitCode === 0 && holds(onSuccess, fact));
  const removed = new Set([...steps.flatMap(worktreesRemovedBy).map(relative), ...writers.flatMap(removedBy)]);
  if (writers.length + workers.length + removed.size === 0) return undefined;
  const succeeded = once(() => new Set(workers.map((step) => labelOf(asCheck(step, [])))));
  const formatters = new Set(writers.flatMap(({ words }) => [words[0], words.slice(0, 2).join(' ')]));

  return ({ check, result }) => {
    // A test that was written to show a fault and then deleted can never be run again.
    if (removed.size > 0 && filesOf(check).every((file) => isGone(file, removed))) return true;
    if (result !== 'failed') return false;
    if (check.tool !== undefined) return check.name === `${check.tool} --check` && formatters.has(check.tool);
    // A command that failed before and has now succeeded in silence, such as a commit whose hook runs checks.
    return check.task === undefined && succeeded().has(labelOf(check));
  };
}

function removedBy({ removes }: LineStep): string[] {
  return removes.map((file) => file.replace(/\/$/, '')).filter((file) => !BUILD_OUTPUT.test(file));
}

function worktreesRemovedBy({ words, site }: LineStep): string[] {
  if (words.slice(0, 3).join(' ') !== 'git worktree remove') return [];
  const folders = words.slice(3).filter((word) => !word.startsWith('-'));
  return folders.map((folder) => resolveIn(site.folder, folder).replace(/\/$/, ''));
}

function isGone(file: string, removed: ReadonlySet<string>): boolean {
  const folder = path.posix.dirname(file);
  return folder !== file && (removed.has(file) || isGone(folder, removed));
}
