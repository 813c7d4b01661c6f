import { KitError } from '../lib/errors/errors.ts';
import { isNearlyFull } from '../lib/files/full-disk.ts';
import { runProcessSync, type SyncRunOptions } from '../lib/process/run-sync.ts';
import { gitSurroundings } from './environment.ts';
import { explainUnfetched, keyAgainstFetching } from './lazy-fetch.ts';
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
  'protocol.ext.allow': 'never',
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

export interface GitOptions extends Pick<SyncRunOptions, 'input' | 'stdout' | 'maxOutputBytes' | 'timeoutMs'> {
  readonly settings?: GitSettings;
  readonly env?: Readonly<Record<string, string>>;
  /** Exit code 1 means "none found" to this command, and is no failure. */
  readonly mayFindNothing?: boolean;
}

/** Runs git at the repository's top and returns its stdout. A failure is `io`, in git's own words. */
export function runGit(repository: Repository, args: readonly string[], options: GitOptions = {}): Buffer {
  const { settings, env, mayFindNothing, ...streams } = options;
  const untrustedKey = keyAgainstFetching(repository);
  const surroundings = gitSurroundings(repository, untrustedKey ? { ...env, GIT_ALLOW_PROTOCOL: 'none' } : env);
  // Git would read such a key only up to the "=", or not get its bytes, and so leave the real setting in force.
  const unsettable = Object.keys(settings ?? {}).find((key) => /[=\uFFFD]/.test(key));
  if (unsettable) throw new KitError('io', `Cannot switch off "${unsettable}" of ${repository.top}. Rename it.`);
  const flags = Object.entries({ ...FIXED_SETTINGS, ...settings }).flatMap(([key, value]) => ['-c', `${key}=${value}`]);
  const run = runProcessSync(['git', ...flags, ...args], { ...streams, surroundings });
  if (run.exitCode === 0 || (run.exitCode === 1 && mayFindNothing)) return run.stdout;
  const cause = run.stderr.trim() || (run.signal ? `it was ended by ${run.signal}` : `exit code ${run.exitCode}`);
  const cure = untrustedKey && /transport '.*' not allowed/.test(cause) ? `\n${explainUnfetched(untrustedKey)}` : '';
  // Git often says only that it could not write a file.
  const room = isNearlyFull(repository.top) ? '\nIt may be that the disk is full: it has less than 1 MiB free.' : '';
  throw new KitError('io', `git ${args[0]} failed in ${repository.top}: ${cause}${cure}${room}`);
}

/** For a command that prints one value. */
export function gitLine(repository: Repository, args: readonly string[], options?: GitOptions): string {
  return runGit(repository, args, options).toString().trimEnd();
}

/** The fields of `-z` output. */
export function splitFields(output: Buffer, encoding: BufferEncoding = 'utf8'): string[] {
  return output.toString(encoding).split('\0').slice(0, -1);
}

/** The input of a command that reads `-z` fields. */
export function joinFields(fields: readonly string[], encoding: BufferEncoding): Buffer {
  return Buffer.from(`${fields.join('\0')}\0`, encoding);
}
