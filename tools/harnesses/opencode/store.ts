import { existsSync } from 'node:fs';
import path from 'node:path';
import { messageOf } from '../../lib/errors/errors.ts';
import { namesIn } from '../../lib/files/names-in.ts';
import { homeFolder, type Surroundings } from '../../lib/places/user-folders.ts';
import type { HarnessStore, StoredSession } from '../contract/store.ts';
import { sessionsInDatabase } from './database.ts';
import { sessionsInTree } from './json-tree.ts';

/** Builds that are not releases keep a database of their own, named after their channel. */
const CHANNEL_DATABASE = /^opencode-.+\.db$/;

export const store: HarnessStore = { list };

/** Not every release moved the older JSON files into the database, so both are read. The first to hold an id wins. */
function list(surroundings: Surroundings, warn: (message: string) => void): StoredSession[] {
  const folder = dataFolder(surroundings);
  const places = [
    ...databasesIn(folder, surroundings).map((file) => () => sessionsInDatabase(file, surroundings)),
    () => sessionsInTree(path.join(folder, 'storage')),
  ];
  const byId = new Map<string | undefined, StoredSession>();
  for (const sessionsThere of places) {
    try {
      for (const session of sessionsThere()) byId.set(session.id, byId.get(session.id) ?? session);
    } catch (error) {
      warn(`Some OpenCode sessions were skipped. ${messageOf(error)}`);
    }
  }
  return [...byId.values()];
}

/** The same on every system. */
function dataFolder(surroundings: Surroundings): string {
  const parent = surroundings.env.XDG_DATA_HOME || path.join(homeFolder(surroundings), '.local', 'share');
  return path.join(parent, 'opencode');
}

function databasesIn(folder: string, { env }: Surroundings): string[] {
  const channels = namesIn(folder).filter((name) => CHANNEL_DATABASE.test(name));
  const names = env.OPENCODE_DB ? [env.OPENCODE_DB] : ['opencode.db', ...channels];
  return names.map((name) => path.resolve(folder, name)).filter((file) => existsSync(file));
}
