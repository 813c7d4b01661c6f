import path from 'node:path';
import { asKitError } from '../../lib/errors/errors.ts';
import { readCache, writeCache } from '../../lib/files/cache.ts';
import { stampOfFile } from '../../lib/files/stamp.ts';
import type { Home } from '../../lib/handoff-root.ts';
import { corrupt } from '../../lib/seal/seal.ts';
import type { Ending } from '../../transcript/turn.ts';
import { readArrival } from './arrival.ts';
import { withHandoffCure } from './cure.ts';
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
  /** Where its session ran. For one that was made elsewhere, the folder here that stands for that. */
  readonly cwd?: string;
  /** Its sender, where it was made elsewhere. No hook or default may pick such a handoff for an agent. */
  readonly importedFrom?: string;
}

export interface Catalog {
  /** Newest first. */
  readonly handoffs: HandoffEntry[];
  /** Folders whose manifest cannot be read. */
  readonly unreadable: { readonly folder: string; readonly message: string }[];
}

interface Remembered {
  readonly handoffs: HandoffEntry[];
  /** The manifest's stamp, for each of `handoffs`. */
  readonly stamps: string[];
}

/** Every handoff under the root. A manifest is read only if it has changed since the last listing. */
export function readCatalog(home: Home): Catalog {
  const remembered = readCache<Remembered>(home, CACHE_NAME) ?? { handoffs: [], stamps: [] };
  const known = new Map(
    remembered.handoffs.map((entry, index) => [entry.folder, { entry, stamp: remembered.stamps[index] }]),
  );
  const found: { entry: HandoffEntry; stamp: string }[] = [];
  const unreadable: Catalog['unreadable'] = [];
  let changed = false;
  for (const folder of handoffFolders(home)) {
    const stamp = stampOfFile(`${folder}${path.sep}${MANIFEST}`);
    const before = known.get(folder);
    const entry = before?.stamp === stamp ? before.entry : describe(folder);
    if (typeof entry === 'string') unreadable.push({ folder, message: entry });
    else found.push({ entry, stamp });
    changed ||= typeof entry !== 'string' && entry !== before?.entry;
  }
  found.sort((one, other) => newestFirst(one.entry, other.entry));
  const handoffs = found.map(({ entry }) => entry);
  if (changed || found.length !== known.size) {
    writeCache(home, CACHE_NAME, {
      handoffs,
      stamps: found.map(({ stamp }) => stamp),
    } satisfies Remembered);
  }
  return { handoffs, unreadable };
}

export function handoffFolders(home: Home): string[] {
  const projects = projectsFolder(home);
  return subfolderNames(projects).flatMap((project) => {
    const folder = `${projects}${path.sep}${project}`;
    return subfolderNames(folder).map((name) => `${folder}${path.sep}${name}`);
  });
}

/** The entry, or what is wrong. */
function describe(folder: string): HandoffEntry | string {
  try {
    const manifest = readManifest(folder);
    if (!manifest) throw corrupt(path.join(folder, MANIFEST), 'it is missing');
    const { id, project, harness, title, ending, counts, revision, activeAt, builtAt } = manifest;
    const entry = { id, project, harness, title, ending, turns: counts.turns, revision, activeAt, builtAt, folder };
    const arrival = readArrival(folder);
    return { ...entry, cwd: arrival?.placement?.folder ?? manifest.session.cwd, importedFrom: arrival?.from };
  } catch (error) {
    const fault = asKitError(error);
    if (!fault) throw error;
    return withHandoffCure(fault, folder).message;
  }
}

function newestFirst(one: HandoffEntry, other: HandoffEntry): number {
  if (one.activeAt !== other.activeAt) return one.activeAt < other.activeAt ? 1 : -1;
  return one.builtAt < other.builtAt ? 1 : -1;
}
