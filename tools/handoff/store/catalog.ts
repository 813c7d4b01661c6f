import { statSync } from 'node:fs';
import path from 'node:path';
import { readCache, writeCache } from '../../lib/cache.ts';
import { asKitError } from '../../lib/errors.ts';
import type { Home } from '../../lib/handoff-root.ts';
import type { Ending } from '../../transcript/turn.ts';
import { projectsFolder, subfolderNames } from './layout.ts';
import { MANIFEST, readManifest } from './manifest.ts';

const CACHE_NAME = 'handoffs';

export interface HandoffEntry {
  readonly id: string;
  readonly project: string;
  readonly harness: string;
  readonly title: string;
  readonly ending: Ending;
  readonly turns: number;
  readonly revision: number;
  readonly activeAt: string;
  readonly builtAt: string;
  readonly folder: string;
}

export interface Catalog {
  /** Newest first. */
  readonly handoffs: HandoffEntry[];
  /** Folders whose manifest cannot be read. */
  readonly unreadable: { readonly folder: string; readonly message: string }[];
}

type Remembered = HandoffEntry & { readonly stamp: number };

/** Every handoff under the root. A manifest is read only if it has changed since the last listing. */
export function readCatalog(home: Home): Catalog {
  const remembered = new Map(readCache<Remembered[]>(home, CACHE_NAME)?.map((entry) => [entry.folder, entry]));
  const entries: Remembered[] = [];
  const unreadable: Catalog['unreadable'] = [];
  let changed = false;
  for (const folder of handoffFolders(home)) {
    const stats = statSync(`${folder}${path.sep}${MANIFEST}`, { throwIfNoEntry: false });
    const stamp = stats ? stats.ctimeMs + stats.ino + stats.size : 0;
    const known = remembered.get(folder);
    const entry = known?.stamp === stamp ? known : describe(folder, stamp);
    if (typeof entry === 'string') unreadable.push({ folder, message: entry });
    else entries.push(entry);
    changed ||= typeof entry !== 'string' && entry !== known;
  }
  entries.sort(newestFirst);
  if (changed || entries.length !== remembered.size) writeCache(home, CACHE_NAME, entries);
  return { handoffs: entries.map(({ stamp, ...entry }) => entry), unreadable };
}

export function handoffFolders(home: Home): string[] {
  const projects = projectsFolder(home);
  return subfolderNames(projects).flatMap((project) => {
    const folder = `${projects}${path.sep}${project}`;
    return subfolderNames(folder).map((name) => `${folder}${path.sep}${name}`);
  });
}

/** The entry, or what is wrong. */
function describe(folder: string, stamp: number): Remembered | string {
  try {
    const manifest = readManifest(folder);
    if (!manifest) return `${folder} has no ${MANIFEST}.`;
    const { id, project, harness, title, ending, counts, revision, activeAt, builtAt } = manifest;
    return { id, project, harness, title, ending, turns: counts.turns, revision, activeAt, builtAt, folder, stamp };
  } catch (error) {
    const fault = asKitError(error);
    if (!fault) throw error;
    return fault.message;
  }
}

function newestFirst(one: HandoffEntry, other: HandoffEntry): number {
  if (one.activeAt !== other.activeAt) return one.activeAt < other.activeAt ? 1 : -1;
  return one.builtAt < other.builtAt ? 1 : -1;
}
