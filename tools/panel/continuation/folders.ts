import { existsSync } from 'node:fs';
import { projectOfFolder } from '../../handoff/build/project-name.ts';
import { listSessions } from '../../handoff/sessions/listing.ts';
import type { Home } from '../../lib/handoff-root.ts';

const SESSIONS_LOOKED_AT = 200;
const MAX_OF_THE_PROJECT = 4;

/** Where the work on a project may go on: where its latest sessions ran, and then the panel's own folder. */
export async function likelyFolders(home: Home, project: string): Promise<string[]> {
  const sessions = await listSessions(home, { all: true, limit: SESSIONS_LOOKED_AT, warn() {} });
  const folders = [...new Set(sessions.flatMap(({ cwd }) => cwd ?? []))];
  const itsOwn = folders.filter((folder) => existsSync(folder) && projectOfFolder(folder) === project);
  return [...new Set([...itsOwn.slice(0, MAX_OF_THE_PROJECT), home.cwd])];
}
