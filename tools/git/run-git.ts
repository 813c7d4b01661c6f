import path from 'node:path';
import { KitError } from '../lib/errors/errors.ts';
import { runProcessSync, type SyncRunOptions } from '../lib/process/run-sync.ts';
import type { Repository } from './repository.ts';

/** Git's settings, by key. They outrank every config file. */
export type GitSettings = Readonly<Record<string, string>>;

/** The repository's config must not run a program, write into `.git` or change the form of the output. */
const FIXED_SETTINGS: GitSettings = {
  'core.fsmonitor': '',
  'core.hooksPath': '/dev/null',
  'core.splitIndex': 'false',
  'core.safecrlf': 'false',
  'diff.suppressBlankEmpty': 'false',
};

/**
 * For writing objects of our own, where time matters more than size. A large file goes straight into a pack, from which
 * it is later copied with no search for deltas and no second compression.
 */
export const QUICK_STORAGE: GitSettings = {
  'core.looseCompression': '1',
  'pack.compression': '1',
  'core.bigFileThreshold': '1m',
};

/** Inside a git hook these point at another repository or index than the folder that we were asked about. */
const REDIRECTING_VARIABLE =
  /^GIT_(?:CONFIG|DIR|WORK_TREE|COMMON_DIR|INDEX_FILE|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES|PREFIX|DIFF_OPTS|\w+_PATHSPECS)$/;

export interface GitOptions extends Pick<SyncRunOptions, 'input' | 'stdout' | 'maxOutputBytes'> {
  readonly settings?: GitSettings;
  readonly env?: Readonly<Record<string, string>>;
  /** Exit code 1 means "none found" to this command, and is no failure. */
  readonly mayFindNothing?: boolean;
}

/** Runs git at the repository's top and returns its stdout. A failure is `io`, in git's own words. */
export function runGit(repository: Repository, args: readonly string[], options: GitOptions = {}): Buffer {
  const { settings, env, mayFindNothing, ...streams } = options;
  const surroundings = {
    ...repository.surroundings,
    cwd: repository.top,
    env: {
      ...withoutGitRedirection(repository.surroundings.env),
      ...objectVariables(repository),
      ...env,
      GIT_OPTIONAL_LOCKS: '0',
      GIT_TERMINAL_PROMPT: '0',
      LC_ALL: 'C',
    },
  };
  // Git would read such a key only up to the "=", and so leave the real setting in force.
  const unsettable = Object.keys(settings ?? {}).find((key) => key.includes('='));
  if (unsettable) throw new KitError('io', `Cannot switch off "${unsettable}" of ${repository.top}. Rename it.`);
  const flags = Object.entries({ ...FIXED_SETTINGS, ...settings }).flatMap(([key, value]) => ['-c', `${key}=${value}`]);
  const run = runProcessSync(['git', ...flags, ...args], { ...streams, surroundings });
  if (run.exitCode === 0 || (run.exitCode === 1 && mayFindNothing)) return run.stdout;
  const cause = run.stderr.trim() || (run.signal ? `it was ended by ${run.signal}` : `exit code ${run.exitCode}`);
  throw new KitError('io', `git ${args[0]} failed in ${repository.top}: ${cause}`);
}

/** For a command that prints one value. */
export function gitLine(repository: Repository, args: readonly string[], options?: GitOptions): string {
  return runGit(repository, args, options).toString().trimEnd();
}

/** The fields of `-z` output. */
export function splitFields(output: Buffer, encoding: BufferEncoding = 'utf8'): string[] {
  return output.toString(encoding).split('\0').slice(0, -1);
}

/** An environment in which git works on the repository around its working folder. */
export function withoutGitRedirection(env: Repository['surroundings']['env']): Record<string, string | undefined> {
  return Object.fromEntries(Object.entries(env).filter(([name]) => !REDIRECTING_VARIABLE.test(name)));
}

function objectVariables({ commonDir, extraObjects }: Repository): Record<string, string> {
  if (extraObjects === undefined) return {};
  // Quoted, because the variable is a list and a folder's name may hold the separator.
  const own = JSON.stringify(path.join(commonDir, 'objects'));
  return { GIT_OBJECT_DIRECTORY: extraObjects, GIT_ALTERNATE_OBJECT_DIRECTORIES: own };
}
