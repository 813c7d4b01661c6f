import { readFileSync } from 'node:fs';
import path from 'node:path';
import { KitError, unlessMissing } from '../lib/errors/errors.ts';
import { runProcessSync } from '../lib/process/run-sync.ts';
import { gitSurroundings } from './environment.ts';
import type { Repository } from './repository.ts';

const SETTING = /(\w+)\0([^\n\0]*)\n?([^\0]*)\0/g;
const NONE_FOUND = 1;

export interface Setting {
  /** Its section and its last part are in lower case. */
  readonly key: string;
  readonly value: string;
  /** It comes from the repository's own config, which is not trusted, and not from the user's or the system's. */
  readonly isOwn: boolean;
}

/** The settings whose keys match, weakest first. It starts git itself, because `runGit` depends on the answer. */
export function readSettings(repository: Repository, keyPattern: string): Setting[] {
  const run = runProcessSync(['git', 'config', '--show-scope', '-z', '--get-regexp', keyPattern], {
    surroundings: gitSurroundings(repository),
  });
  if (run.exitCode !== 0 && run.exitCode !== NONE_FOUND) {
    throw new KitError('io', `git config failed in ${repository.top}: ${run.stderr.trim()}`);
  }
  return Array.from(run.stdout.toString().matchAll(SETTING), ([, scope, key = '', value = '']) => ({
    key,
    value,
    isOwn: scope === 'local' || scope === 'worktree',
  }));
}

/**
 * A cheap test before asking git. The name of a section or a key cannot be escaped, so a config that sets one spells it
 * out.
 */
export function ownConfigMayName({ commonDir, gitDir }: Repository, names: readonly string[]): boolean {
  return [path.join(commonDir, 'config'), path.join(gitDir, 'config.worktree')].some((file) => {
    const text = unlessMissing(() => readFileSync(file, 'latin1'))?.toLowerCase() ?? '';
    return [...names, 'include'].some((name) => text.includes(name));
  });
}
