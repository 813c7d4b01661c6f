import path from 'node:path';
import { messageOf, unlessMissing } from '../../lib/errors/errors.ts';
import { namesIn } from '../../lib/files/names-in.ts';
import { stampOfFile } from '../../lib/files/stamp.ts';
import type { HarnessStore, StoredSession } from '../contract/store.ts';
import { sessionFile } from '../reading/store-files.ts';
import { EVENTS_FILE, sessionsFolder, WORKSPACE_FILE } from './folders.ts';

const EXTENSION = '.jsonl';

export const store: HarnessStore = {
  list(surroundings, warn) {
    const folder = sessionsFolder(surroundings);
    const names = new Set(namesIn(folder));
    return [...names].flatMap((name) => {
      try {
        if (!name.endsWith(EXTENSION)) return sessionInFolder(folder, name) ?? [];
        // Early releases kept a session as one file. Resuming it makes the folder, which is then the live one.
        const id = name.slice(0, -EXTENSION.length);
        const session = names.has(id) && sessionInFolder(folder, id) ? undefined : sessionFile(path.join(folder, name));
        return session ? { ...session, id } : [];
      } catch (error) {
        warn(messageOf(error));
        return [];
      }
    });
  },
  callingSession: ({ env }) => env.COPILOT_AGENT_SESSION_ID || undefined,
};

function sessionInFolder(sessions: string, id: string): StoredSession | undefined {
  const prefix = `${sessions}${path.sep}${id}${path.sep}`;
  const session = unlessMissing(() => sessionFile(`${prefix}${EVENTS_FILE}`));
  if (!session) return undefined;
  // A new title changes only this file.
  const workspace = stampOfFile(`${prefix}${WORKSPACE_FILE}`);
  return { ...session, id, stamp: `${session.stamp}-${workspace}` };
}
