import type { ChainLink, Payload } from '../../handoff/payload.ts';
import { type HandoffEntry, readCatalog } from '../../handoff/store/catalog.ts';
import { readPayload, withView } from '../../handoff/store/view.ts';
import { groupBy } from '../../lib/collections/group-by.ts';
import { unlessFaulty } from '../../lib/errors/best-effort.ts';
import { readCache, writeCache } from '../../lib/files/cache.ts';
import type { Home } from '../../lib/handoff-root.ts';
import { referencesIn } from './references.ts';

const CACHE_NAME = 'chains';

export interface ChainEntry extends ChainLink {
  /** The id of the one that it continues. */
  readonly parent: string | null;
  /**
   * Steps from the handoff that was asked for: below 0 for those that it continues, above for its continuations, and
   * `null` on another branch.
   */
  readonly distance: number | null;
  /** `null` where that handoff is not in this store. */
  readonly stored: { readonly reference: string; readonly title: string; readonly activeAt: string } | null;
}

type Step = ChainLink & Pick<ChainEntry, 'parent'>;

/** The whole tree that the handoff is in, from its root. Each entry is followed by its continuations, the oldest first. */
export function chainAround(home: Home, { id, harness, chain }: Payload): ChainEntry[] {
  const { handoffs } = readCatalog(home);
  const referenceOf = referencesIn(handoffs);
  const ownLine = stepsOf([...chain, { id, harness }]);
  const [root] = ownLine;
  const related = linesOf(home, handoffs).filter(([first]) => first?.id === root?.id);
  const steps = new Map([...related.flatMap(stepsOf), ...ownLine].map((step) => [step.id, step]));
  const continuations = groupBy(steps.values(), ({ parent }) => parent);

  const walk = (step: Step, distanceBefore: number | null): ChainEntry[] => {
    const place = ownLine.findIndex((own) => own.id === step.id);
    const isLater = distanceBefore !== null && distanceBefore >= 0;
    const offLine = isLater ? distanceBefore + 1 : null;
    const distance = place >= 0 ? place - chain.length : offLine;
    const handoff = handoffs.find((candidate) => candidate.id === step.id);
    const stored = handoff
      ? { reference: referenceOf(handoff), title: handoff.title, activeAt: handoff.activeAt }
      : null;
    return [
      { ...step, distance, stored },
      ...(continuations.get(step.id) ?? []).flatMap((next) => walk(next, distance)),
    ];
  };
  return root ? walk(root, null) : [];
}

/** An id that comes round again is left out, so that no step is its own ancestor. */
function stepsOf(line: readonly ChainLink[]): Step[] {
  const links = line.filter(({ id }, index) => line.findIndex((other) => other.id === id) === index);
  return links.map(({ id, harness }, index) => ({ id, harness, parent: links[index - 1]?.id ?? null }));
}

/** Each handoff after those that it continues, the oldest handoff first. Only a payload tells, so this is cached. */
function linesOf(home: Home, handoffs: readonly HandoffEntry[]): ChainLink[][] {
  const known = new Map(readCache<[string, readonly ChainLink[]][]>(home, CACHE_NAME));
  const chains = new Map(handoffs.map((handoff) => [keyOf(handoff), known.get(keyOf(handoff)) ?? readChain(handoff)]));
  if ([...chains.keys()].some((key) => !known.has(key))) writeCache(home, CACHE_NAME, [...chains]);
  return handoffs.map((handoff) => [...(chains.get(keyOf(handoff)) ?? []), handoff]).reverse();
}

function keyOf({ folder, builtAt }: HandoffEntry): string {
  return `${builtAt} ${folder}`;
}

function readChain({ folder }: HandoffEntry): readonly ChainLink[] {
  return unlessFaulty(() => withView(folder, readPayload).chain) ?? [];
}
