import { unlessFaulty } from '../../lib/errors/best-effort.ts';
import { messageOf } from '../../lib/errors/errors.ts';
import type { Surroundings } from '../../lib/places/user-folders.ts';
import type { HarnessStore, StoredSession } from '../contract/store.ts';
import { unknownTables } from '../reading/unknown-tables.ts';
import { KNOWN_TABLES, sessionsOfProject } from './database.ts';
import { listProjects } from './projects.ts';

export const store: HarnessStore = { list, unknownParts };

/** A project that was copied has the same sessions twice. The one that was written last wins. */
function list(surroundings: Surroundings, warn: (message: string) => void): StoredSession[] {
  const sessions = listProjects(surroundings).flatMap((project) => {
    try {
      return sessionsOfProject(project, surroundings);
    } catch (error) {
      warn(`Some Crush sessions were skipped. ${messageOf(error)}`);
      return [];
    }
  });
  const oldestFirst = sessions.sort((one, other) => one.modifiedAt - other.modifiedAt);
  return [...new Map(oldestFirst.map((session) => [session.id, session])).values()];
}

function unknownParts(surroundings: Surroundings): string[] {
  // The listing warns of a database that cannot be read. It must not hide what the others hold.
  const tables = listProjects(surroundings).flatMap(
    ({ database }) => unlessFaulty(() => unknownTables(database, KNOWN_TABLES, surroundings)) ?? [],
  );
  return [...new Set(tables)];
}
