import { statSync } from 'node:fs';
import path from 'node:path';
import { unlessFaulty } from '../../lib/errors/best-effort.ts';
import { namesIn } from '../../lib/files/names-in.ts';
import type { Home } from '../../lib/handoff-root.ts';
import { sha256 } from '../../lib/seal/sha256.ts';
import { configFor } from './build-session.ts';
import type { FoundSession } from './discover.ts';

/** `undefined` where something cannot be read. A build then says what. */
export type StampOf = (session: FoundSession, handoffFolder: string) => string | undefined;

/**
 * A stamp covers all that a build looks at: the session, the settings of its folder, and the files of its handoff. While
 * it stays the same, another build would only find the handoff up to date.
 */
export function captureStamper(home: Home): StampOf {
  // Each folder's are read once, so a change during the capture is still a change for the next.
  const settingsByFolder = new Map<string | undefined, string>();
  const settingsOf = (cwd: string | undefined): string => {
    const settings = settingsByFolder.get(cwd) ?? JSON.stringify(configFor(home, cwd).settings);
    settingsByFolder.set(cwd, settings);
    return settings;
  };
  return ({ stored, cwd, unknownInStore }, handoffFolder) =>
    unlessFaulty(() => sha256(JSON.stringify([stored.stamp, unknownInStore, settingsOf(cwd), filesIn(handoffFolder)])));
}

/** Unlike the time of the last write, the time of the last change cannot be set back. */
function filesIn(folder: string): string[] {
  return namesIn(folder).map((name) => {
    const { size, ino, ctimeMs } = statSync(path.join(folder, name));
    return `${name} ${size} ${ino} ${ctimeMs}`;
  });
}
