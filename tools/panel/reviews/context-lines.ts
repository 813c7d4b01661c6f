import { listChanges } from '../../git/changes.ts';
import { holdsSecrets } from '../../git/patch-text.ts';
import { KitError } from '../../lib/errors/errors.ts';
import type { Home } from '../../lib/handoff-root.ts';
import { type ChangesQuery, openRange, readUnchanged } from './changes.ts';
import { type DiffRow, diffRows } from './diff-rows.ts';

const MAX_LINES_AT_ONCE = 2_000;

export interface ContextQuery extends ChangesQuery {
  readonly path: string;
  readonly from: string;
  readonly to: string;
}

export interface ContextLines {
  /** They are numbered as in the snapshot, on both sides. */
  readonly rows: readonly DiffRow[];
  /** How many lines of the file can be shown. */
  readonly total: number;
}

/** Lines of a file that its diff leaves out. The whole file is redacted first, as a secret may begin above them. */
export function readContextLines(home: Home, query: ContextQuery): ContextLines {
  const { snapshots, range } = openRange(home, query);
  const isAsked = ({ path }: { path: string }): boolean => path === query.path;
  const file = readUnchanged(snapshots, range.head, [query.path]).find(isAsked);
  if (!file) throw new KitError('not_found', `The snapshot has no file "${query.path}".`);
  // A renamed file may have held secrets under its old name, which only the change records.
  const rows = holdsSecrets(listChanges(snapshots, range).find(isAsked) ?? file) ? [] : diffRows(file, []);
  const start = Math.max(0, Number(query.from) - 1);
  return { rows: rows.slice(start, Math.min(Number(query.to), start + MAX_LINES_AT_ONCE)), total: rows.length };
}
