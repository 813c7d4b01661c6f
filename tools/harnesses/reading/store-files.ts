import { statSync } from 'node:fs';
import type { StoredSession } from '../contract/store.ts';

/**
 * A session that is one file, or `undefined` where the file has gone or is still empty. Its stamp also has the time of
 * the last change, because a copy or an editor can set the time of the last write back.
 */
export function sessionFile(location: string, id?: string, title?: string): StoredSession | undefined {
  const stats = statSync(location, { throwIfNoEntry: false });
  if (!stats?.isFile() || stats.size === 0) return undefined;
  return { location, id, title, modifiedAt: stats.mtimeMs, stamp: `${stats.size}-${stats.mtimeMs}-${stats.ctimeMs}` };
}
