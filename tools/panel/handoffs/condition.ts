import { hashIntactTimeline } from '../../handoff/build/up-to-date.ts';
import { describeLoss } from '../../handoff/store/loss.ts';
import { readBrief, readPayload, withView } from '../../handoff/store/view.ts';
import { unlessFaulty } from '../../lib/errors/best-effort.ts';
import { readCache, writeCache } from '../../lib/files/cache.ts';
import { stampOfFolder } from '../../lib/files/stamp.ts';
import type { Home } from '../../lib/handoff-root.ts';
import { describeDamage, isCorrupt } from '../../lib/seal/seal.ts';
import { sha256 } from '../../lib/seal/sha256.ts';

const CACHE_NAME = 'conditions';

/** A `damaged` handoff needs a repair. An `incomplete` one has had it, and lacks turns that nothing could give back. */
export type Condition =
  { readonly state: 'intact' } | { readonly state: 'damaged' | 'incomplete'; readonly reason: string };

/** Hashes every byte of the handoff. */
export function conditionOf(folder: string): Condition {
  try {
    return withView(folder, (view): Condition => {
      hashIntactTimeline(view);
      readBrief(view);
      readPayload(view);
      const { loss } = view.manifest.timeline;
      return loss ? { state: 'incomplete', reason: describeLoss(loss) } : { state: 'intact' };
    });
  } catch (error) {
    if (!isCorrupt(error)) throw error;
    return { state: 'damaged', reason: describeDamage(error) };
  }
}

/** By folder, without those that cannot be judged. A handoff is hashed again only once one of its files was touched. */
export function conditionsOf(home: Home, folders: readonly string[]): Map<string, Condition> {
  const known = new Map(readCache<[string, Condition][]>(home, CACHE_NAME));
  const judged = folders.flatMap((folder) => {
    const stamp = sha256(`${folder}\n${stampOfFolder(folder)}`);
    const condition = known.get(stamp) ?? unlessFaulty(() => conditionOf(folder));
    return condition ? { folder, stamp, condition } : [];
  });
  if (judged.length !== known.size || judged.some(({ stamp }) => !known.has(stamp))) {
    const byStamp = judged.map(({ stamp, condition }) => [stamp, condition]);
    writeCache(home, CACHE_NAME, byStamp);
  }
  return new Map(judged.map(({ folder, condition }) => [folder, condition]));
}
