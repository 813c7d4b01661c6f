import { existsSync } from 'node:fs';
import path from 'node:path';
import { table } from '../../lib/cli/table.ts';
import { unlessFaulty } from '../../lib/errors/best-effort.ts';
import { KitError } from '../../lib/errors/errors.ts';
import { isHashedFolderName } from '../../lib/files/folder-name.ts';
import { namesIn } from '../../lib/files/names-in.ts';
import type { Home } from '../../lib/handoff-root.ts';
import { commandLine } from '../../lib/text/wording.ts';
import { type HandoffEntry, readCatalog } from './catalog.ts';
import { possibleFolderNames, projectsFolder, subfolderNames } from './layout.ts';
import { readManifest } from './manifest.ts';
import { qualifiedId } from './names.ts';

const MAX_CANDIDATES_SHOWN = 20;

export interface Located {
  readonly id: string;
  readonly project: string;
  readonly folder: string;
}

/** By id, by a unique prefix of one, or as `project/id` or `harness:id`. */
export function locateHandoff(home: Home, reference: string): Located {
  const [match, ...others] = matchHandoffs(home, reference);
  if (!match) {
    const build = commandLine(['handoff', 'build', reference]);
    const cure = `"handoff list" shows them. If it is a session that is not captured yet, first run: ${build}`;
    throw new KitError('not_found', `No handoff "${reference}" under ${home.root}. ${cure}`);
  }
  if (others.length === 0) return match;
  const candidates = [match, ...others].map(({ id, project }) => ({ id, project }));
  const rows = [match, ...others]
    .slice(0, MAX_CANDIDATES_SHOWN)
    .map(({ id, project, folder }) => [`${project}/${id}`, unlessFaulty(() => readManifest(folder))?.title ?? '']);
  throw new KitError('ambiguous', `"${reference}" fits ${candidates.length} handoffs:\n${table(rows, '  ')}`, {
    candidates,
  });
}

export function matchHandoffs(home: Home, reference: string): Located[] {
  if (reference === '') throw new KitError('usage', 'The id is empty.');
  // A handoff that is renamed during the search may be seen in both places.
  const exact = foldersOfId(home, reference)
    .map(identify)
    .filter(({ folder }) => existsSync(folder));
  if (exact.length > 0) return exact;

  const projects = projectsFolder(home);
  const byFolder = subfolderNames(projects).flatMap((project) =>
    namesIn(path.join(projects, project))
      .filter((name) => name.startsWith(reference) || isHashedFolderName(name))
      .map((name) => path.join(projects, project, name)),
  );
  const byPrefix = byFolder.map(identify).filter(({ id }) => id.startsWith(reference));
  if (byPrefix.length > 0) return byPrefix;

  // A folder that was copied in may have any name.
  const { handoffs, unreadable } = readCatalog(home);
  const all = [...handoffs, ...unreadable.map(({ folder }) => ({ ...identify(folder), harness: '' }))];
  const named = all.filter(({ id, project, harness }) =>
    [`${project}/${id}`, qualifiedId(harness, id)].includes(reference),
  );
  const hasProject = reference.includes('/');
  const fits = ({ id, project, harness }: Located & Pick<HandoffEntry, 'harness'>): boolean =>
    id.startsWith(reference) ||
    (reference.includes(':') && qualifiedId(harness, id).startsWith(reference)) ||
    (hasProject && `${project}/${id}`.startsWith(reference));
  return named.length > 0 ? named : all.filter(fits);
}

/** In every project. The id in a folder's manifest decides, as a file system may ignore letter case. */
export function foldersOfId(home: Home, id: string): string[] {
  const projects = projectsFolder(home);
  const names = possibleFolderNames(id);
  const folders = subfolderNames(projects).flatMap((project) =>
    names.map((name) => path.join(projects, project, name)),
  );
  return folders.filter((folder) => existsSync(folder) && [id, ...names].includes(identify(folder).id));
}

/** A damaged handoff goes by its folder's name, so that it can still be verified and removed. */
export function identify(folder: string): Located {
  const byName = { id: path.basename(folder), project: path.basename(path.dirname(folder)) };
  try {
    const { id, project } = readManifest(folder) ?? byName;
    return { id, project, folder };
  } catch (error) {
    if (error instanceof KitError) return { ...byName, folder };
    throw error;
  }
}
