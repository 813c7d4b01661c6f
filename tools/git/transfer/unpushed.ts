// The commits of `HEAD` that no remote is known to have. With no remote, that is all of them.
import type { ByteSource } from '../../lib/files/byte-source.ts';
import { captureOutput } from '../capture-output.ts';
import type { Repository } from '../repository.ts';
import { gitLine } from '../run-git.ts';

const UNPUSHED = ['HEAD', '--not', '--remotes'];

export interface Unpushed {
  readonly count: number;
  /** The pushed commits that they build on. */
  readonly bases: readonly string[];
}

export interface NamedObject {
  readonly path: string;
  readonly id: string;
}

export function findUnpushed(repository: Repository): Unpushed {
  const rows = linesOf(repository, ['rev-list', '--boundary', ...UNPUSHED, '--']);
  const bases = rows.flatMap((row) => (row.startsWith('-') ? row.slice(1) : []));
  return { count: rows.length - bases.length, bases };
}

/** Git refuses to make an empty one. The caller closes it. */
export function bundleUnpushed(repository: Repository): ByteSource {
  return captureOutput(repository, ['bundle', 'create', '--quiet', '-', ...UNPUSHED]);
}

/** The files and folders that the bundle holds, each in every version. */
export function unpushedObjects(repository: Repository): NamedObject[] {
  return linesOf(repository, ['rev-list', '--objects', ...UNPUSHED, '--']).flatMap((row) => {
    const [, id, path] = /^(\w+) (.+)/.exec(row) ?? [];
    return id && path ? { id, path } : [];
  });
}

function linesOf(repository: Repository, args: readonly string[]): string[] {
  return gitLine(repository, args).split('\n').filter(Boolean);
}
