import { ownRulesInForce } from '../../lib/redaction/in-force.ts';
import type { ManifestContent } from './manifest.ts';

/** Raise it in a release whose readers, digest or payload make something else of the same source. */
export const EDITION = 2;

type Marks = Pick<ManifestContent, 'edition' | 'restated' | 'redaction'>;

/** Whether an earlier edition made the handoff. Its payload may then be wrong, and lack fields. */
export function isOutdated({ edition = 1 }: Marks): boolean {
  return edition < EDITION;
}

/** Whether the source, even unchanged, may show today's reader more than the timeline holds. */
export function needsRereading(manifest: Marks): boolean {
  return isOutdated(manifest) || manifest.restated === true || isUnderOtherRules(manifest);
}

/** Whether today's reader gave the stored turns, so that it would give them again exactly. */
export function wasReadByThisEdition(manifest: Marks): boolean {
  return manifest.edition === EDITION && !needsRereading(manifest);
}

/** Whether today's rules may change the stored timeline even without its source. */
export function needsRebuilding(manifest: Marks): boolean {
  return isOutdated(manifest) || (ownRulesInForce() !== undefined && isUnderOtherRules(manifest));
}

/** What a manifest that is written now says of the user's own rules of redaction. */
export function redactionMark(): Pick<Marks, 'redaction'> {
  return { redaction: ownRulesInForce()?.fingerprint };
}

export function isUnderOtherRules({ redaction }: Marks): boolean {
  return redaction !== redactionMark().redaction;
}
