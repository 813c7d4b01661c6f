import { unlessFaulty } from '../../lib/errors/best-effort.ts';
import { stampOfFolder } from '../../lib/files/stamp.ts';
import type { Home } from '../../lib/handoff-root.ts';
import { memoize } from '../../lib/laziness/memoize.ts';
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
  // A folder's settings are read once, so the next capture still notices an edit that was made during this one.
  const settingsOf = memoize((cwd: string | undefined) => JSON.stringify(configFor(home, cwd).settings));
  return ({ stored, cwd, unknownInStore }, handoffFolder) =>
    unlessFaulty(() =>
      sha256(JSON.stringify([stored.stamp, unknownInStore, settingsOf(cwd), stampOfFolder(handoffFolder)])),
    );
}
