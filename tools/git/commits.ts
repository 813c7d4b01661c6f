import type { Repository } from './repository.ts';
import { runGit } from './run-git.ts';

const MAX_COMMITS = 1_000;
const MAX_SUBJECTS = 10_000;
const FORMAT = '%x00%H%x00%ct%x00%s';

export interface Commit {
  readonly id: string;
  readonly subject: string;
  /** Against the first parent. None for a merge. */
  readonly files: readonly string[];
}

/** The commits of `HEAD` made at or after a time, newest first. None before the first commit. */
export function commitsSince(repository: Repository, since: Date): Commit[] {
  const selection = [
    `--max-age=${Math.floor(since.getTime() / 1000)}`,
    `--max-count=${MAX_COMMITS}`,
    '--ignore-missing',
    'HEAD',
  ];
  const form = [
    '-z',
    '--name-only',
    '--root',
    '--no-renames',
    '--no-show-signature',
    '--encoding=UTF-8',
    `--format=${FORMAT}`,
  ];
  const output = runGit(repository, ['log', ...form, ...selection, '--']).toString();
  // No file has an empty name, so two NULs, an id and a time can only open a commit.
  const records = `\0${output}`.split(/\0\0(?=[0-9a-f]{40,64}\0\d+\0)/).slice(1);
  return records.map((record) => {
    const [id = '', , subject = '', ...names] = record.split('\0');
    const files = names.map((name, index) => (index === 0 ? name.replace(/^\n/, '') : name)).filter(Boolean);
    return { id, subject, files };
  });
}

/** The subjects of the commits of `HEAD` made at or after a time, and the lines in which a squashed commit lists others. */
export function subjectsSince(repository: Repository, since: Date): string[] {
  const selection = [`--max-age=${Math.floor(since.getTime() / 1000)}`, `--max-count=${MAX_SUBJECTS}`, 'HEAD'];
  const form = ['--no-show-signature', '--encoding=UTF-8', '--format=%s%n%b'];
  const lines = runGit(repository, ['log', ...form, ...selection, '--'])
    .toString()
    .split('\n');
  return lines.map((line) => line.replace(/^\s*(?:\* )?/, '').trimEnd());
}
