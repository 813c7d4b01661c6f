import { unlessFaulty } from '../../lib/errors/best-effort.ts';
import { readRange, withFile } from '../../lib/files/byte-source.ts';
import type { Home } from '../../lib/handoff-root.ts';
import { HASH_CLOSING, type LedgerEnd } from '../../lib/ledger/chain.ts';
import { foldersOfId } from '../store/locate.ts';
import { TIMELINE } from '../store/manifest.ts';
import { checkView } from '../store/verify.ts';
import { fileOf, type View, withView } from '../store/view.ts';

/** How their timeline relates to ours, from the least that is new to the most. */
const RELATIONS = ['same', 'behind', 'ahead'] as const;

export interface Relative {
  readonly ours: View;
  readonly relation: (typeof RELATIONS)[number];
}

/** Our handoff of this id that shares its history with theirs. A damaged one shares none, and so is left alone. */
export function findRelative(home: Home, id: string, theirs: View): Relative | undefined {
  const relatives = foldersOfId(home, id).flatMap(
    (folder) => unlessFaulty(() => withView(folder, (ours) => relate(ours, theirs))) ?? [],
  );
  return relatives.sort((one, other) => RELATIONS.indexOf(one.relation) - RELATIONS.indexOf(other.relation))[0];
}

function relate(ours: View, theirs: View): Relative | undefined {
  checkView(ours);
  const [ourEnd, theirEnd] = [ours.manifest.timeline.ledger, theirs.manifest.timeline.ledger];
  if (ourEnd.hash === theirEnd.hash) return { ours, relation: 'same' };
  if (passesThrough(ours, theirEnd)) return { ours, relation: 'behind' };
  return passesThrough(theirs, ourEnd) ? { ours, relation: 'ahead' } : undefined;
}

/** A record's hash covers all before it, so finding that one hash at its place is enough. */
function passesThrough(view: View, end: LedgerEnd): boolean {
  if (end.bytes > view.manifest.timeline.ledger.bytes) return false;
  const ending = `${end.hash}${HASH_CLOSING}\n`;
  const found = withFile(fileOf(view, TIMELINE), (timeline) =>
    readRange(timeline, end.bytes - ending.length, end.bytes),
  );
  return found.toString('latin1') === ending;
}
