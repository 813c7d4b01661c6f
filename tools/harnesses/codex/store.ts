import type { HarnessStore } from '../contract/store.ts';
import { sessionFile } from '../reading/store-files.ts';
import { codexHome } from './folders.ts';
import { readTitles, rolloutsIn } from './rollouts.ts';

export const store: HarnessStore = {
  list(surroundings) {
    const home = codexHome(surroundings);
    const liveFiles = new Map(rolloutsIn(home).map(({ threadId, file }) => [threadId, file]));
    const titles = readTitles(home);
    return [...liveFiles].flatMap(([id, file]) => sessionFile(file, id, titles.get(id)) ?? []);
  },
  callingSession: ({ env }) => env.CODEX_THREAD_ID || undefined,
};
