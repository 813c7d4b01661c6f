// Reading trees that anyone with access to the remote may have written.
import { type ByteSource, readRange, spoolFrom } from '../../lib/files/byte-source.ts';
import type { Repository } from '../repository.ts';
import { runGit, splitFields } from '../run-git.ts';

const ROW = /^(\d+) \w+ (\w+) +(\S+)\t(.*)$/s;
const FOLDER_MODE = '040000';
const PLAIN_FILE_MODE = '100';

export interface Listed {
  readonly path: string;
  readonly id: string;
}

export interface ListedFile extends Listed {
  readonly size: number;
}

/** The folders directly in these folders. */
export function foldersIn(mirror: Repository, tree: string, parents: readonly string[]): Listed[] {
  const inside = parents.map((parent) => `${parent}/`);
  return list(mirror, [tree], inside).filter(({ mode }) => mode === FOLDER_MODE);
}

/** The plain files at or under these paths. A symlink or a submodule is none. */
export function filesUnder(mirror: Repository, tree: string, paths: readonly string[]): ListedFile[] {
  return list(mirror, ['-r', tree], paths).filter(({ mode }) => mode.startsWith(PLAIN_FILE_MODE));
}

/** Git skips each folder that is the same on both sides, so the cost follows the change. */
export function pathsThatDiffer(mirror: Repository, one: string, other: string): string[] {
  return splitFields(runGit(mirror, ['diff-tree', '-r', '-z', '--name-only', '--no-renames', one, other, '--']));
}

/** Lends the files' contents, by path, through one git process and one temporary file. */
export function withContents<T>(
  mirror: Repository,
  files: readonly ListedFile[],
  use: (contents: ReadonlyMap<string, ByteSource>) => T,
): T {
  const input = files.map(({ id }) => `${id}\n`).join('');
  const all = spoolFrom('the output of git cat-file', (stdout) =>
    runGit(mirror, ['cat-file', '--batch', '--buffer'], { input, stdout }),
  );
  try {
    let position = 0;
    const contents = files.map(({ path, id, size }): [string, ByteSource] => {
      const start = position + `${id} blob ${size}\n`.length;
      position = start + size + '\n'.length;
      const read: ByteSource['read'] = (into, offset) =>
        readRange(all, start + offset, start + Math.min(size, offset + into.length)).copy(into);
      return [path, { name: path, size, read, close() {} }];
    });
    return use(new Map(contents));
  } finally {
    all.close();
  }
}

function list(mirror: Repository, what: string[], paths: readonly string[]): (ListedFile & { mode: string })[] {
  if (paths.length === 0) return [];
  const output = runGit(mirror, ['ls-tree', '-l', '-z', ...what, '--', ...paths], {
    env: { GIT_LITERAL_PATHSPECS: '1' },
  });
  return splitFields(output).map((row) => {
    const [, mode = '', id = '', size, path = ''] = ROW.exec(row) ?? [];
    return { mode, id, size: Number(size) || 0, path };
  });
}
