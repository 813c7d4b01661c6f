import { type Leg, type Relay, relaysOfHandoff } from '../../handoff/relay/relay.ts';
import { readCatalog } from '../../handoff/store/catalog.ts';
import type { Home } from '../../lib/handoff-root.ts';
import { referencesIn } from './references.ts';

export interface ShownRelay extends Pick<Relay, 'id' | 'status' | 'message' | 'waitingUntil' | 'repaired'> {
  /** `reference` names a leg's handoff, where that is in the store. */
  readonly legs: readonly (Leg & { readonly reference: string | null })[];
}

/** The relays that began from this handoff or have it as a leg, the newest first. */
export function relaysAround(home: Home, handoffId: string): ShownRelay[] {
  const { handoffs } = readCatalog(home);
  const referenceOf = referencesIn(handoffs);
  const withReference = (leg: Leg): ShownRelay['legs'][number] => {
    const handoff = handoffs.find(({ id }) => id === leg.handoff);
    return { ...leg, reference: handoff ? referenceOf(handoff) : null };
  };
  return relaysOfHandoff(home, handoffId).map(({ id, status, message, waitingUntil, repaired, legs }) => {
    return { id, status, message, waitingUntil, repaired, legs: legs.map(withReference) };
  });
}
