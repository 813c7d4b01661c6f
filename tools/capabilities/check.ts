import { KitError } from '../lib/errors/errors.ts';
import type { Home } from '../lib/handoff-root.ts';
import { redact } from '../lib/redaction/redact.ts';
import { suggestNearest } from '../lib/text/nearest.ts';
import { probeFile, probeFolder } from './file-probes.ts';
import { type CapabilityCheck, rememberChecks } from './last-checks.ts';
import type { Observation, Probe } from './probe.ts';
import { probeCommand, probeHarness, probeModule } from './program-probes.ts';
import { type Capability, type ChosenRegistry, loadRegistry } from './registry.ts';

/** Some harnesses take seconds to start, and more than a few at once would push each other past the time limit. */
const PROBES_AT_ONCE = 4;

const PROBES: ReadonlyMap<string, Probe> = new Map(
  Object.entries({
    'file-exists': probeFile,
    'dir-writable': probeFolder,
    command: probeCommand,
    'node-module': probeModule,
    harness: probeHarness,
  }),
);

export interface CapabilityReport {
  /** Whether every required capability among those checked is healthy. */
  readonly ok: boolean;
  readonly registry: string;
  readonly capabilities: readonly CapabilityCheck[];
}

/** Probes every capability of the registry, by default the shipped one, or only `id`. */
export async function checkCapabilities(
  home: Home,
  { id, chosenRegistry }: { readonly id?: string; readonly chosenRegistry?: ChosenRegistry } = {},
): Promise<CapabilityReport> {
  const registry = loadRegistry(home, chosenRegistry);
  const chosen = registry.capabilities.filter((capability) => id === undefined || capability.id === id);
  if (id !== undefined && chosen.length === 0) {
    const ids = registry.capabilities.map((capability) => capability.id);
    throw new KitError('not_found', `${registry.file} has no capability "${id}".${suggestNearest(id, ids)}`);
  }
  const checks: CapabilityCheck[] = [];
  const waiting = chosen.entries();
  const work = async (): Promise<void> => {
    for (const [index, capability] of waiting) checks[index] = await check(capability, home);
  };
  await Promise.all(Array.from({ length: PROBES_AT_ONCE }, work));
  rememberChecks(home, registry, checks);
  const ok = checks.every(({ required, verdict }) => !required || verdict === 'healthy');
  return { ok, registry: registry.file, capabilities: checks };
}

async function check(capability: Capability, home: Home): Promise<CapabilityCheck> {
  const { id, kind, required, purpose = '' } = capability;
  const probe = PROBES.get(kind);
  const { verdict, evidence, remedy, absent } = probe ? await probe(capability, home) : unknownKind(kind);
  const advice = verdict === 'unhealthy' ? (capability.remedy ?? remedy) : remedy;
  const checked_at = new Date().toISOString();
  return {
    id,
    kind,
    required,
    purpose,
    verdict,
    ...(absent && { absent }),
    evidence: redact(evidence),
    remedy: advice ?? null,
    checked_at,
  };
}

function unknownKind(kind: string): Observation {
  const remedy = `Use one of ${[...PROBES.keys()].join(', ')}, or update Handoff Kit.`;
  return { verdict: 'unknown', evidence: `This release has no probe for the kind "${kind}".`, remedy };
}
