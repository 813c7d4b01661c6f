// A version that stays while its content or its address changes is how a tampered lockfile looks.
import type { PackageChange } from './compare.ts';
import { type Hosts, hostOf, type LockedPackage } from './locked-package.ts';

/** For the entries of one name: one change for each version at most, however many copies of it there are. */
export function changesWithinVersions(
  old: readonly LockedPackage[],
  now: readonly LockedPackage[],
  knownHosts: Hosts,
): PackageChange[] {
  const byVersion = new Map<string, PackageChange>();
  for (const entry of now) {
    const { name, version, source } = entry;
    const earlier = old.filter((one) => one.version === version);
    const kind = earlier.length > 0 ? differenceOf(entry, earlier, knownHosts) : undefined;
    if (!kind || byVersion.get(version)?.kind === 'integrity-changed') continue;
    const sources = hasMoved(entry, earlier) && { oldSource: earlier[0]?.source, newSource: source };
    byVersion.set(version, { kind, name, from: [version], to: [version], ...sources });
  }
  return [...byVersion.values()];
}

function differenceOf(
  entry: LockedPackage,
  earlier: readonly LockedPackage[],
  knownHosts: Hosts,
): PackageChange['kind'] | undefined {
  const oldHashes = earlier.flatMap(({ hashes }) => hashes);
  const oldValues = new Set(oldHashes.map(({ value }) => value));
  const confirmed = new Set(entry.hashes.filter(({ value }) => oldValues.has(value)).map(({ of }) => of));
  const isContradicted = entry.hashes.some(({ of }) => !confirmed.has(of) && oldHashes.some((old) => old.of === of));
  if (isContradicted) return 'integrity-changed';
  const hasLostHash = entry.hashes.length === 0 && earlier.every(({ hashes }) => hashes.length > 0);
  if (hasLostHash && !(entry.source && hasMoved(entry, earlier))) return 'integrity-removed';
  // Package managers rename, drop and add a registry's address by themselves, so a known host alone is no alarm.
  const wasBare = oldHashes.length === 0 && earlier.every(({ source }) => !source) && entry.hashes.length > 0;
  const isHarmless = (confirmed.size > 0 || wasBare) && knownHosts.has(hostOf(entry.source));
  return hasMoved(entry, earlier) && !isHarmless ? 'source-changed' : undefined;
}

function hasMoved(entry: LockedPackage, earlier: readonly LockedPackage[]): boolean {
  return earlier.every(({ source }) => source !== entry.source);
}
