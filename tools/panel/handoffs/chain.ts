import type { ChainLink, Payload } from '../../handoff/payload.ts';
import { type HandoffEntry, readCatalog } from '../../handoff/store/catalog.ts';
import { readPayload, withView } from '../../handoff/store/view.ts';
import { asKitError } from '../../lib/errors/errors.ts';
import { readCache, writeCache } from '../../lib/files/cache.ts';
import type { Home } from '../../lib/handoff-root.ts';
import { referencesIn } from './references.ts';

const CACHE_NAME = 'parents';

export interface ChainEntry extends ChainLink {
  /** Steps from the handoff that was asked for: below 0 for those that it continues, above for its continuations. */
  readonly distance: number;
  /** `null` where that handoff is not in this store. */
  readonly stored: { readonly reference: string; readonly title: string } | null;
}

/** The earliest first. A handoff may have been continued more than once, so each is followed by its own continuations. */
export function chainAround(home: Home, { id, harness, chain }: Payload): ChainEntry[] {
  const { handoffs } = readCatalog(home);
  const referenceOf = referencesIn(handoffs);
  const parents = parentsOf(home, handoffs);
  const entry = (link: ChainLink, distance: number): ChainEntry => {
    const handoff = handoffs.find((candidate) => candidate.id === link.id);
    const stored = handoff ? { reference: referenceOf(handoff), title: handoff.title } : null;
    return { id: link.id, harness: link.harness, distance, stored };
  };
  const seen = new Set<string>();
  const withContinuations = (link: ChainLink, distance: number): ChainEntry[] => {
    if (seen.has(link.id)) return [];
    seen.add(link.id);
    const later = handoffs.filter((handoff) => parents.get(keyOf(handoff)) === link.id).reverse();
    return [entry(link, distance), ...later.flatMap((handoff) => withContinuations(handoff, distance + 1))];
  };
  return [...chain.map((link, index) => entry(link, index - chain.length)), ...withContinuations({ id, harness }, 0)];
}

/** Only a payload names its parent, so the answers are cached: a store may hold thousands. */
function parentsOf(home: Home, handoffs: readonly HandoffEntry[]): Map<string, string | null> {
  const known = new Map(readCache<[string, string | null][]>(home, CACHE_NAME));
  const parents = new Map<string, string | null>();
  for (const handoff of handoffs) {
    const key = keyOf(handoff);
    parents.set(key, known.has(key) ? (known.get(key) ?? null) : readParent(handoff));
  }
  if ([...parents.keys()].some((key) => !known.has(key))) writeCache(home, CACHE_NAME, [...parents]);
  return parents;
}

function keyOf({ folder, builtAt }: HandoffEntry): string {
  return `${builtAt} ${folder}`;
}

function readParent({ folder }: HandoffEntry): string | null {
  try {
    return withView(folder, readPayload).chain.at(-1)?.id ?? null;
  } catch (error) {
    if (asKitError(error)) return null;
    throw error;
  }
}
