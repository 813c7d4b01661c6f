// Aider keeps no store of its own: each project has one history, to which every launch adds a session.
import { lstatSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { findRepository, listWorktrees } from '../../git/repository.ts';
import { messageOf, unlessMissing } from '../../lib/errors/errors.ts';
import type { Surroundings } from '../../lib/places/user-folders.ts';
import { count } from '../../lib/text/wording.ts';
import type { HarnessStore, StoredSession } from '../contract/store.ts';
import { countCommitted } from './committed.ts';
import { HISTORY_NAME, sessionsInHistory } from './history.ts';

const VARIABLE = 'AIDER_CHAT_HISTORY_FILE';

export const store: HarnessStore = {
  list(surroundings, warn) {
    const repository = findRepository(surroundings);
    const here = unlessMissing(() => realpathSync.native(surroundings.cwd)) ?? surroundings.cwd;
    const chosen = surroundings.env[VARIABLE] ? path.resolve(here, surroundings.env[VARIABLE]) : undefined;
    const folders = new Set([...(repository ? listWorktrees(repository) : []), here]);
    const histories = new Map([...folders].map((folder) => [path.join(folder, HISTORY_NAME), folder]));
    if (chosen && !histories.has(chosen)) histories.set(chosen, repository?.top ?? here);

    return [...histories].flatMap(([file, cwd]) => {
      try {
        if (!unlessMissing(() => lstatSync(file, { throwIfNoEntry: false }))) return [];
        const launches =
          file === chosen ? sessionsInHistory(file, cwd) : ownLaunchesIn(file, { ...surroundings, cwd }, warn);
        return launches.filter((session) => session !== undefined);
      } catch (error) {
        warn(`An Aider history was skipped. ${messageOf(error)}`);
        return [];
      }
    });
  },
};

/**
 * Committed sessions are left out. Whoever can commit could otherwise forge the user's words, for the next agent to
 * obey.
 */
function ownLaunchesIn(
  file: string,
  itsFolder: Surroundings,
  warn: (message: string) => void,
): (StoredSession | undefined)[] {
  const cure = `To read it all as your own, set ${VARIABLE} to that path.`;
  if (lstatSync(file).isSymbolicLink()) {
    warn(`${file} is left out, because it is a link. ${cure}`);
    return [];
  }
  const launches = sessionsInHistory(file, itsFolder.cwd);
  const committed = countCommitted(HISTORY_NAME, itsFolder);
  const leftOut = launches.slice(0, committed).filter(Boolean).length;
  if (leftOut > 0) {
    warn(
      `Left out ${count(leftOut, 'Aider session')} that git has in ${file}, where anyone may have put them. ${cure}`,
    );
  }
  return launches.slice(committed);
}
