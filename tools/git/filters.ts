import { readFileSync } from 'node:fs';
import path from 'node:path';
import { unlessMissing } from '../lib/errors/errors.ts';
import type { Repository } from './repository.ts';
import { type GitSettings, runGit, splitFields } from './run-git.ts';

const FILTER_KEYS = ['clean', 'smudge', 'process', 'required'];

/** Blanks the filter programs that the repository's own config names. The user's, such as Git LFS, are left on. */
export function withoutOwnFilters(repository: Repository): GitSettings {
  if (!mayNameFilters(repository)) return {};
  const query = ['config', '--show-scope', '--name-only', '-z', '--get-regexp', '^filter\\.'];
  const fields = splitFields(runGit(repository, query, { mayFindNothing: true }));
  const keys = fields.filter((_, index) => index % 2 === 1 && /^(?:local|worktree)$/.test(fields[index - 1] ?? ''));
  const drivers = keys.map((key) => key.slice(0, key.lastIndexOf('.')));
  return Object.fromEntries(drivers.flatMap((driver) => FILTER_KEYS.map((key) => [`${driver}.${key}`, ''])));
}

/** A section's name cannot be escaped or split, so where neither word occurs, git need not be asked. */
function mayNameFilters({ commonDir, gitDir }: Repository): boolean {
  const files = [path.join(commonDir, 'config'), path.join(gitDir, 'config.worktree')];
  return files.some((file) => /filter|include/i.test(unlessMissing(() => readFileSync(file, 'latin1')) ?? ''));
}
