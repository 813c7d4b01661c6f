import fs from 'node:fs';
import path from 'node:path';
import { faultOf } from '../lib/errors/best-effort.ts';
import { KitError } from '../lib/errors/errors.ts';
import type { Surroundings } from '../lib/places/user-folders.ts';
import { type FileVersion, parseRawEntry, type Range } from './changes.ts';
import { filtersOf } from './filters/attributes.ts';
import { configuredFilters } from './filters/programs.ts';
import { describeObjects, SHA256_ID_LENGTH } from './objects.ts';
import type { Repository } from './repository.ts';
import { gitLine, QUICK_STORAGE, runGit, splitFields } from './run-git.ts';

/**
 * The size of commit that may still be amended. A larger one is an import or a big merge, and costs too much to keep.
 */
const SMALL_COMMIT = { objects: 100, bytes: 256 << 10 };
const PLAIN_FILE_MODE = '100';

export interface Pack {
  /** Both files belong in `pack/` of an object folder, as `NAME.pack` and `NAME.idx`. */
  readonly name: string;
  readonly pack: Buffer;
  readonly index: Buffer;
}

/**
 * All that is needed to read either side of a range once the repository has dropped both: the objects in which they
 * differ. Where the base is a small commit, what it added too, since amending it would drop that. Of the files under
 * a filter that is not configured, which git stores in clear, it takes only the `standIns`.
 */
export function packRange(repository: Repository, { base, head }: Range, standIns: readonly string[]): Pack {
  if (!repository.extraObjects) throw new KitError('io', "A pack is never written among the user's own objects.");
  const ends = describeObjects(repository, [base, `${base}^{tree}`, head]).flatMap((object) => object ?? []);
  const amendable = ends[0]?.type === 'commit' ? objectsOfSmallCommit(repository, base) : [];
  const versions = withoutClearContent(repository, [...differingObjects(repository, [base, head]), ...amendable]);
  const ids = new Set([...[...ends, ...versions].map(({ id }) => id), ...standIns]);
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

/** Whether each object has the id that the index beside the pack gives it. `anyId` tells the hash function. */
export function isSoundPack(surroundings: Surroundings, file: string, anyId: string): boolean {
  const top = path.dirname(file);
  const env = { ...surroundings.env, GIT_CEILING_DIRECTORIES: path.dirname(top) };
  const nowhere = { top, gitDir: top, commonDir: top, surroundings: { ...surroundings, env } };
  const format = anyId.length === SHA256_ID_LENGTH ? ['--object-format=sha256'] : [];
  return faultOf(() => runGit(nowhere, ['index-pack', '--verify', ...format, file])) === undefined;
}

function withoutClearContent(repository: Repository, versions: readonly FileVersion[]): FileVersion[] {
  const files = versions.filter(({ mode }) => mode.startsWith(PLAIN_FILE_MODE));
  const filters = filtersOf(repository, [...new Set(files.map((file) => file.path))]);
  const configured = filters.size > 0 ? configuredFilters(repository) : new Set();
  return versions.filter((version) => !filters.has(version.path) || configured.has(filters.get(version.path)));
}

function objectsOfSmallCommit(repository: Repository, commit: string): FileVersion[] {
  const versions = differingObjects(repository, ['--root', '--no-commit-id', commit]);
  const ids = versions.map(({ id }) => id);
  if (ids.length > SMALL_COMMIT.objects) return [];
  const bytes = describeObjects(repository, ids).reduce(
    (sum, object) => sum + (object?.size ?? Number.POSITIVE_INFINITY),
    0,
  );
  return bytes <= SMALL_COMMIT.bytes ? versions : [];
}

/** Blobs and trees, of both sides. A submodule's commit is in another repository. */
function differingObjects(repository: Repository, sides: readonly string[]): FileVersion[] {
  const fields = splitFields(
    runGit(repository, ['diff-tree', '-r', '-t', '-z', '--raw', '--no-renames', ...sides, '--']),
  ).values();
  const versions: FileVersion[] = [];
  for (const field of fields) {
    const { before, after } = parseRawEntry(field, () => fields.next().value ?? '');
    for (const version of [before, after]) if (version && version.kind !== 'submodule') versions.push(version);
  }
  return versions;
}
