import path from 'node:path';
import { namesIn } from '../../lib/files/names-in.ts';
import type { HarnessStore, StoredSession } from '../contract/store.ts';
import { sessionFile } from '../reading/store-files.ts';
import { configFolder } from './folders.ts';

const EXTENSION = '.jsonl';

export const store: HarnessStore = {
  list(surroundings) {
    const projects = path.join(configFolder(surroundings), 'projects');
    return namesIn(projects).flatMap((project) => sessionsIn(path.join(projects, project)));
  },
  callingSession: ({ env }) => env.CLAUDE_CODE_SESSION_ID || undefined,
};

/** Sub-agents' logs lie in folders below. Older versions put them here, as `agent-<id>.jsonl`. */
function sessionsIn(folder: string): StoredSession[] {
  return namesIn(folder)
    .filter((name) => name.endsWith(EXTENSION) && !name.startsWith('agent-'))
    .map((name) => sessionFile(`${folder}${path.sep}${name}`, name.slice(0, -EXTENSION.length)))
    .filter((session) => session !== undefined);
}
