import type { ManifestContent } from './manifest.ts';

/** Raise it in a release whose readers, digest or payload make something else of the same source. */
export const EDITION = 2;

type Marks = Pick<ManifestContent, 'edition' | 'restated'>;

/** Whether an earlier edition made the handoff. Its payload may then be wrong, and lack fields. */
export function isOutdated({ edition = 1 }: Marks): boolean {
  return edition < EDITION;
}

/** Whether the source, even unchanged, may show today's reader more than the timeline holds. */
export function needsRereading(manifest: Marks): boolean {
  return isOutdated(manifest) || manifest.restated === true;
}

/** Whether today's reader gave the stored turns, so that it would give them again exactly. */
export function wasReadByThisEdition({ edition, restated }: Marks): boolean {
  return edition === EDITION && !restated;
}
