import { readdirSync, statSync } from 'node:fs';
import { unlessMissing } from '../../lib/errors/errors.ts';
import type { StoredSession } from '../contract/store.ts';

/** The names in a folder, or none where it is not there. */
export function namesIn(folder: string): string[] {
  return unlessMissing(() => readdirSync(folder)) ?? [];
}

/** A session that is one file, or `undefined` where the file has gone or is still empty. */
export function sessionFile(location: string, id?: string, title?: string): StoredSession | undefined {
  const stats = statSync(location, { throwIfNoEntry: false });
  if (!stats?.isFile() || stats.size === 0) return undefined;
  return { location, id, title, modifiedAt: stats.mtimeMs, stamp: `${stats.size}-${stats.mtimeMs}` };
}
