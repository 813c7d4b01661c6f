import { readCache, writeCache } from '../lib/files/cache.ts';
import type { Home } from '../lib/handoff-root.ts';
import { sha256 } from '../lib/seal/sha256.ts';
import type { Health } from './probe.ts';
import type { Capability, Registry } from './registry.ts';

export interface CapabilityCheck {
  readonly id: string;
  readonly kind: string;
  readonly required: boolean;
  readonly purpose: string;
  readonly verdict: Health;
  /** Only where a program is not there at all, as against there and broken. */
  readonly absent?: true;
  readonly evidence: string;
  /** What to do about it. `null` where it is healthy. */
  readonly remedy: string | null;
  /** `null` where it has never been checked. */
  readonly checked_at: string | null;
}

/** By the hash of the registry's entry, so that an edited entry does not inherit a verdict. */
type Remembered = Readonly<Record<string, CapabilityCheck>>;

/** Each capability with its last check. Nothing is probed. */
export function lastChecks(home: Home, registry: Registry): CapabilityCheck[] {
  const remembered = readCache<Remembered>(home, cacheName(registry)) ?? {};
  return registry.capabilities.map((capability) => remembered[keyOf(capability)] ?? neverChecked(capability));
}

export function rememberChecks(home: Home, registry: Registry, checks: readonly CapabilityCheck[]): void {
  const earlier = lastChecks(home, registry);
  const entries = registry.capabilities.map((capability, index) => [
    keyOf(capability),
    checks.find(({ id }) => id === capability.id) ?? earlier[index],
  ]);
  writeCache(home, cacheName(registry), Object.fromEntries(entries));
}

function neverChecked({ id, kind, required, purpose = '' }: Capability): CapabilityCheck {
  const remedy = 'Run "handoff capabilities check".';
  return { id, kind, required, purpose, verdict: 'unknown', evidence: 'Never checked.', remedy, checked_at: null };
}

function cacheName({ file }: Registry): string {
  return `capabilities-${sha256(file).slice(0, 16)}`;
}

function keyOf(capability: Capability): string {
  return sha256(JSON.stringify(capability));
}
