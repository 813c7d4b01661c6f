import { groupBy, takeTurns } from '../../lib/collections/group-by.ts';
import { count, withCommas } from '../../lib/text/wording.ts';
import { quoteLine, quotePlace } from '../quote.ts';
import type { PackageChange } from './compare.ts';
import { hostOf } from './locked-package.ts';
import type { LockfileChange } from './lockfile-changes.ts';

/** More packages than this with the same change share a line, as the builds of one tool for each platform do. */
const MAX_ALIKE = 3;
const LABELS: Readonly<Record<PackageChange['kind'], string>> = {
  'integrity-changed': 'with another hash',
  'source-changed': 'from another source',
  'new-host': 'from a new host',
  'integrity-removed': 'with no hash now',
  downgraded: 'downgraded',
  changed: 'changed',
  added: 'added',
  removed: 'removed',
};

/** A line of counts for each lockfile, then its packages, the most important first. Several lockfiles take turns. */
export function lockfileLines(lockfiles: readonly LockfileChange[]): string[] {
  const listed = lockfiles.filter(({ status }) => status !== 'deleted');
  const packages = listed.map(({ file, packages }) => {
    const place = lockfiles.length > 1 ? ` in ${quotePlace(file)}` : '';
    return [...groupBy(packages, likenessOf).values()]
      .flatMap(describeAlike)
      .map((text) => `- ${quoteLine(text)}${place}`);
  });
  return [...lockfiles.map((one) => `lockfile ${quotePlace(one.file)}: ${summaryOf(one)}`), ...takeTurns(packages)];
}

function summaryOf({ status, packages, problem }: LockfileChange): string {
  if (status === 'deleted') return 'deleted';
  if (problem) return `cannot be read: ${problem}`;
  if (status === 'added') return `new, with ${count(packages.length, 'package')}`;
  const kinds = [...groupBy(packages, ({ kind }) => kind)];
  const counts = kinds.map(([kind, group]) => `${withCommas(group.length)} ${LABELS[kind]}`);
  return counts.join(', ') || 'the same packages, at the same versions';
}

function describeAlike(group: readonly PackageChange[]): string[] {
  const [first] = group;
  if (!first || group.length <= MAX_ALIKE) return group.map((change) => `${change.name} ${describe(change)}`);
  const names = `${first.name} and ${withCommas(group.length - 1)} more`;
  return [
    `${names}${familyOf(first.name) && !isOfAnyVersion(first) ? ` ${familyOf(first.name)}*` : ''} ${likenessText(first)}`,
  ];
}

function likenessOf(change: PackageChange): string {
  return `${isOfAnyVersion(change) ? '' : familyOf(change.name) || change.name} ${likenessText(change)}`;
}

/** A move to another registry touches every package alike. */
function isOfAnyVersion({ kind, oldSource, newSource }: PackageChange): boolean {
  return kind === 'source-changed'
    ? hostOf(oldSource) !== hostOf(newSource)
    : kind === 'new-host' || kind === 'integrity-removed';
}

function likenessText(change: PackageChange): string {
  if (!isOfAnyVersion(change)) return describe(change);
  const [oldSource, newSource] = [hostOf(change.oldSource), hostOf(change.newSource)];
  return describe({ ...change, from: [], to: [], oldSource, newSource }).trim();
}

/** `@rollup/` or `lightningcss-`. */
function familyOf(name: string): string {
  return /^.*\/|^[^-_]+[-_]/.exec(name)?.[0] ?? '';
}

function describe({ kind, from, to, kept, oldSource, newSource }: PackageChange): string {
  const [old, now] = [from.join(', '), to.join(', ')];
  const move = `${oldSource ?? 'the registry'} → ${newSource ?? 'the registry'}`;
  const others = kept ? ` (${kept.join(', ')} unchanged)` : '';
  const texts: Record<PackageChange['kind'], string> = {
    'integrity-changed': `${now} (same version, another hash${(oldSource ?? newSource) ? ` and source: ${move}` : ''})`,
    'source-changed': `${now} (same version, another source: ${move})`,
    'new-host': `${now} (from a host that is new here: ${newSource})`,
    'integrity-removed': `${now} (same version, no hash now)`,
    downgraded: `${old} → ${now} (a downgrade)${others}`,
    changed: `${old} → ${now}${others}`,
    added: `${now} added${others}`,
    removed: `${old} removed${others}`,
  };
  return texts[kind];
}
