import path from 'node:path';
import { namesIn } from '../../lib/files/names-in.ts';
import { asString } from '../../lib/json/json.ts';
import type { Surroundings } from '../../lib/places/user-folders.ts';
import type { HarnessStore, StoredSession } from '../contract/store.ts';
import { sessionFile } from '../reading/store-files.ts';
import { runtimeFolder } from './folders.ts';

/** A name with a further dot is one of the files kept beside a session. */
const SESSION_NAME = /^([^.]+)\.jsonl$/;

export const store: HarnessStore = {
  list,
  callingSession: ({ env }) => asString(env.QWEN_CODE_SESSION_ID),
};

/** Sub-agents' logs lie apart, under `subagents/`, and are reached from their parent. */
function list(surroundings: Surroundings): StoredSession[] {
  const projects = path.join(runtimeFolder(surroundings), 'projects');
  return namesIn(projects).flatMap((project) => {
    const chats = path.join(projects, project, 'chats');
    const archivedThenActive = [...sessionsIn(path.join(chats, 'archive')), ...sessionsIn(chats)];
    return [...new Map(archivedThenActive.map((session) => [session.id, session])).values()];
  });
}

function sessionsIn(folder: string): StoredSession[] {
  return namesIn(folder).flatMap((name) => {
    const id = SESSION_NAME.exec(name)?.[1];
    const session = id && sessionFile(path.join(folder, name));
    return session ? { ...session, id } : [];
  });
}
