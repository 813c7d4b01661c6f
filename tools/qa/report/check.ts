import fs from 'node:fs';
import path from 'node:path';
import { requireRepository } from '../../git/repository.ts';
import { KitError } from '../../lib/errors/errors.ts';
import { readUserJson } from '../../lib/files/user-file.ts';
import { asInteger, asObject } from '../../lib/json/json.ts';
import { conform, loadSchema } from '../../lib/json/schema.ts';
import type { Surroundings } from '../../lib/places/user-folders.ts';
import type { ComparedRange } from '../evidence/evidence.ts';
import { changedOnDisk } from '../evidence/file-gaps.ts';
import type { Gap } from '../evidence/gaps.ts';
import { isCheckedOut, type RefRange, withComparedRange } from '../evidence/gather.ts';
import { FULL_SCHEMA, type IndexedFile } from './documents.ts';
import { FILE_NAMES } from './save.ts';

const MAX_FULL_BYTES = 128 << 20;

interface Saved {
  readonly workspace: string;
  readonly request: RefRange;
  readonly range: ComparedRange;
  readonly repositoryIndex: { readonly files: readonly IndexedFile[] };
  readonly reviewEvidence: { readonly gaps: readonly Gap[] };
}

/** Why the report no longer describes what it was asked about. Empty while it does. `report` is its folder or a file in it. */
export function findStaleness(surroundings: Surroundings, report: string): string[] {
  const saved = readSaved(path.resolve(surroundings.cwd, report));
  const { workspace, request, range } = saved;
  const repository = requireRepository({ ...surroundings, cwd: workspace });
  const now = currentRange(() => withComparedRange(repository, request, (_, current) => current));
  if (typeof now === 'string') return [now];
  const reasons: string[] = [];
  if (now.base !== range.base) reasons.push(`The base was ${range.base}, and is now ${now.base}.`);
  if (now.head === range.head) return [...reasons, ...editedSince(saved)];
  const isCommit = range.headKind === 'commit';
  return [
    ...reasons,
    isCommit ? `The head was ${range.head}, and is now ${now.head}.` : 'The working tree has changed.',
  ];
}

/** A ref that has gone makes the report stale; it is not the caller's slip. */
function currentRange(find: () => ComparedRange): ComparedRange | string {
  try {
    return find();
  } catch (error) {
    if (error instanceof KitError && error.code === 'usage') return error.message;
    throw error;
  }
}

function editedSince({ workspace, request, repositoryIndex, reviewEvidence }: Saved): string[] {
  if (!isCheckedOut(request)) return [];
  const known = new Set(
    reviewEvidence.gaps.filter(({ code }) => code === 'file-changed-since').map(({ file }) => file),
  );
  const edited = changedOnDisk(workspace, repositoryIndex.files).filter((file) => !known.has(file));
  return edited.map((file) => `${file} has been edited.`);
}

function readSaved(report: string): Saved {
  const file = path.join(fs.statSync(report).isDirectory() ? report : path.dirname(report), FILE_NAMES.full);
  const content = readUserJson(file, { code: 'io', maxBytes: MAX_FULL_BYTES });
  const version = asInteger(asObject(asObject(content).schema).version) ?? 0;
  if (version > FULL_SCHEMA.version) {
    throw new KitError(
      'newer_version',
      `${file} is ${FULL_SCHEMA.name} version ${version}. Update Handoff Kit to read it.`,
    );
  }
  return conform<Saved>(content, loadSchema('qa-full'), `${file} is no report`, 'corrupt');
}
