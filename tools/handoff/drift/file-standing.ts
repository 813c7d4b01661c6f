// How one file that the session changed stands here.
import fs from 'node:fs';
import { bestEffort } from '../../lib/errors/best-effort.ts';
import { hasErrorCode } from '../../lib/errors/errors.ts';
import { decodeText } from '../../lib/text/encoding.ts';
import type { Edit, Payload } from '../payload.ts';
import { presenceOf } from './edit-presence.ts';
import type { RecordedEdit } from './recorded-edits.ts';

const MAX_FILE_BYTES = 4 << 20;
const TAKES_BACK = /\bgit\b.*\b(?:checkout|restore|clean)\b/;

export type Standing =
  /** `unknown` where the record does not hold the text, as for a change by a script. */
  | { readonly is: 'here' | 'absent' | 'not-deleted' | 'unknown' }
  | { readonly is: 'lacking'; readonly turns: readonly number[] };

export function standingOf(file: string, change: Edit, edits: readonly RecordedEdit[], payload: Payload): Standing {
  const stats = statsOf(file);
  if (payload.filesDeleted.includes(change.path)) return { is: stats ? 'not-deleted' : 'here' };
  const lastCommand = payload.commands.find(({ seq }) => seq === change.seq)?.command ?? '';
  if (TAKES_BACK.test(lastCommand)) return { is: 'here' };
  const last = edits.at(-1);
  if (stats === null) {
    // A patch names a file that it deletes, and has no lines for it.
    return { is: last?.before === '' && last.after === '' ? 'unknown' : 'absent' };
  }
  const content = stats?.isFile() && stats.size <= MAX_FILE_BYTES && bestEffort(() => fs.readFileSync(file));
  if (!content) return { is: 'unknown' };
  const { missing, compared } = presenceOf(edits, decodeText(content));
  if (missing.length > 0) return { is: 'lacking', turns: missing };
  return { is: compared > 0 && last?.seq === change.seq ? 'here' : 'unknown' };
}

/** `null` where it is gone. A transcript may name any path, and one that cannot be looked at is `undefined`. */
export function statsOf(file: string): fs.Stats | null | undefined {
  try {
    return fs.lstatSync(file);
  } catch (error) {
    return hasErrorCode(error, 'ENOENT', 'ENOTDIR') ? null : undefined;
  }
}
