import { existsSync } from 'node:fs';
import path from 'node:path';
import type { HarnessStore } from '../contract/store.ts';
import { sessionsOfPlaces } from '../reading/several-places.ts';
import { unknownTables } from '../reading/unknown-tables.ts';
import { sessionsInDatabase, TABLES } from './database.ts';
import { sessionsOfEditor } from './editor-store.ts';
import { databaseFile, editorFolders, kiroHome } from './folders.ts';
import { sessionsInLogs, unknownLogs } from './logs.ts';

export const store: HarnessStore = {
  /** Each engine has a store of its own, and an upgrade may copy a session on. */
  list(surroundings, warn) {
    const places = [
      () => sessionsInLogs(path.join(kiroHome(surroundings), 'sessions')),
      () => sessionsInDatabase(databaseFile(surroundings), surroundings),
      () => editorFolders(surroundings).flatMap(sessionsOfEditor),
    ];
    return sessionsOfPlaces('Kiro', places, warn);
  },

  unknownParts(surroundings) {
    const database = databaseFile(surroundings);
    const tables = existsSync(database) ? unknownTables(database, TABLES, surroundings) : [];
    return [...unknownLogs(path.join(kiroHome(surroundings), 'sessions')), ...tables];
  },
};
