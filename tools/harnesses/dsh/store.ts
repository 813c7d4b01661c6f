import path from 'node:path';
import { messageOf } from '../../lib/errors/errors.ts';
import { namesIn } from '../../lib/files/names-in.ts';
import { homeFolder, resolveUserPath, type Surroundings } from '../../lib/places/user-folders.ts';
import type { HarnessStore, StoredSession } from '../contract/store.ts';
import { sessionFile } from '../reading/store-files.ts';

const LOG_NAME = /^session(?:\.v(\d+))?\.jsonl(?:\.zstd)?$/;

export const store: HarnessStore = {
  list,
  callingSession: ({ env }) => env.DSH_SESSION_ID || undefined,
};

/** `sessions/<folder>/<session>/`. The folders' names are lossy, so a session's own header says where it ran. */
function list(surroundings: Surroundings, warn: (message: string) => void): StoredSession[] {
  const root = path.join(dshHome(surroundings), 'sessions');
  const skippingUnreadable = (folder: string, read: (folder: string) => StoredSession[]): StoredSession[] => {
    try {
      return read(folder);
    } catch (error) {
      warn(`Some DeepSeek Harness sessions were skipped. ${messageOf(error)}`);
      return [];
    }
  };
  const sessionsUnder = (project: string): StoredSession[] =>
    namesIn(project).flatMap((name) => skippingUnreadable(path.join(project, name), currentLogIn));
  return namesIn(root).flatMap((name) => skippingUnreadable(path.join(root, name), sessionsUnder));
}

export function dshHome(surroundings: Surroundings): string {
  const moved = surroundings.env.DSH_HOME?.trim();
  return moved ? resolveUserPath(moved, surroundings.cwd, surroundings) : path.join(homeFolder(surroundings), '.dsh');
}

/** An upgrade writes the log again in the new format and leaves the older generations beside it. */
function currentLogIn(folder: string): StoredSession[] {
  const logs = namesIn(folder).flatMap((name) => {
    const match = LOG_NAME.exec(name);
    const session = match && sessionFile(path.join(folder, name));
    return session ? [{ session, generation: Number(match[1] ?? 0) }] : [];
  });
  logs.sort((one, other) => other.generation - one.generation || other.session.modifiedAt - one.session.modifiedAt);
  return logs.slice(0, 1).map(({ session }) => ({ ...session, id: idFrom(path.basename(folder)) }));
}

function idFrom(folderName: string): string {
  return folderName.replace(/~([0-9A-F]{4})/gi, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));
}
