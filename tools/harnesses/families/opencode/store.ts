import { existsSync } from 'node:fs';
import path from 'node:path';
import { namesIn } from '../../../lib/files/names-in.ts';
import type { Surroundings } from '../../../lib/places/user-folders.ts';
import type { HarnessStore, StoredSession } from '../../contract/store.ts';
import { sessionsOfPlaces } from '../../reading/several-places.ts';
import { type Brand, variable } from './brand.ts';
import { sessionsInDatabase, unknownTablesIn } from './database.ts';
import { dataFolder } from './folders.ts';
import { sessionsInTree } from './json-tree.ts';

export function storeOf(brand: Brand): HarnessStore {
  return {
    list: (surroundings, warn) => list(brand, surroundings, warn),
    unknownParts: (surroundings) =>
      databasesOf(brand, surroundings).flatMap((file) => unknownTablesIn(file, surroundings)),
    callingSession: (surroundings) => variable(brand, 'SESSION_ID', surroundings) || undefined,
  };
}

/** Not every release moved the older JSON files into the database, so both are read. */
function list(brand: Brand, surroundings: Surroundings, warn: (message: string) => void): StoredSession[] {
  const places = [
    ...databasesOf(brand, surroundings).map((file) => () => sessionsInDatabase(file, surroundings)),
    () => sessionsInTree(path.join(dataFolder(brand, surroundings), 'storage')),
  ];
  return sessionsOfPlaces(brand.title, places, warn);
}

/** Builds that are not releases keep a database of their own, named after their channel. */
function databasesOf(brand: Brand, surroundings: Surroundings): string[] {
  const folder = dataFolder(brand, surroundings);
  const chosen = variable(brand, 'DB', surroundings);
  const channels = namesIn(folder).filter((name) => name.startsWith(`${brand.command}-`) && name.endsWith('.db'));
  const names = chosen ? [chosen] : [`${brand.command}.db`, ...channels];
  return names.map((name) => path.resolve(folder, name)).filter((file) => existsSync(file));
}
