import fs from 'node:fs';
import path from 'node:path';
import { KitError } from '../lib/errors/errors.ts';
import { parseRawEntry, type Range } from './changes.ts';
import { describeObjects } from './objects.ts';
import type { Repository } from './repository.ts';
import { gitLine, QUICK_STORAGE, runGit, splitFields } from './run-git.ts';

/** Beyond this a commit is an import or a large merge, which nobody amends, and keeping it would cost too much. */
const SMALL_COMMIT = { objects: 100, bytes: 256 << 10 };

export interface Pack {
  /** Both files belong in `pack/` of an object folder, as `NAME.pack` and `NAME.idx`. */
  readonly name: string;
  readonly pack: Buffer;
  readonly index: Buffer;
}

/**
 * All that is needed to read either side of a range once the repository has dropped both: the objects in which they
 * differ. Where the base is a small commit, what it added too, since amending it would drop that.
 */
export function packRange(repository: Repository, { base, head }: Range): Pack {
  if (!repository.extraObjects) throw new KitError('io', "A pack is never written among the user's own objects.");
  const ends = describeObjects(repository, [base, `${base}^{tree}`, head]).flatMap((object) => object ?? []);
  const amendable = ends[0]?.type === 'commit' ? objectsOfSmallCommit(repository, base) : [];
  const ids = new Set([...ends.map(({ id }) => id), ...differingObjects(repository, [base, head]), ...amendable]);
  const prefix = path.join(repository.extraObjects, 'pack', 'pack');
  const settings = { ...QUICK_STORAGE, 'pack.packSizeLimit': '0', 'pack.writeReverseIndex': 'false' };
  const hash = gitLine(repository, ['pack-objects', '--quiet', prefix], {
    input: `${[...ids].join('\n')}\n`,
    settings,
  });
  return {
    name: `pack-${hash}`,
    pack: fs.readFileSync(`${prefix}-${hash}.pack`),
    index: fs.readFileSync(`${prefix}-${hash}.idx`),
  };
}

function objectsOfSmallCommit(repository: Repository, commit: string): string[] {
  const ids = differingObjects(repository, ['--root', '--no-commit-id', commit]);
  if (ids.length > SMALL_COMMIT.objects) return [];
  const bytes = describeObjects(repository, ids).reduce(
    (sum, object) => sum + (object?.size ?? Number.POSITIVE_INFINITY),
    0,
  );
  return bytes <= SMALL_COMMIT.bytes ? ids : [];
}

/** Blobs and trees, of both sides. A submodule's commit is in another repository. */
function differingObjects(repository: Repository, sides: readonly string[]): string[] {
  const fields = splitFields(
    runGit(repository, ['diff-tree', '-r', '-t', '-z', '--raw', '--no-renames', ...sides, '--']),
  ).values();
  const ids: string[] = [];
  for (const field of fields) {
    const { before, after } = parseRawEntry(field, () => fields.next().value ?? '');
    for (const version of [before, after]) if (version && version.kind !== 'submodule') ids.push(version.id);
  }
  return ids;
}
