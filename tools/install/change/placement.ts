import type { Target } from '../scope.ts';

/**
 * The folder that serves each of `wanted`. Harnesses read each other's folders, so a copy is added only for one that
 * sees none yet, and where possible in a folder that gives none of `all` a second. `fixed` copies are there anyway.
 */
export function placeCopies(
  wanted: readonly Target[],
  all: readonly Target[],
  fixed: readonly string[],
): Map<Target, string> {
  const copies = new Set(fixed);
  const copySeenBy = ({ folders }: Target): string | undefined => folders.find((folder) => copies.has(folder));
  const givesNoneASecond = (folder: string): boolean =>
    all.every((target) => !target.folders.includes(folder) || copySeenBy(target) === undefined);

  const placed = new Map<Target, string>();
  const withFewestChoicesFirst = [...wanted].sort((one, other) => one.folders.length - other.folders.length);
  for (const target of withFewestChoicesFirst) {
    const folder = copySeenBy(target) ?? target.folders.find(givesNoneASecond) ?? target.folders[0];
    if (folder === undefined) continue;
    copies.add(folder);
    placed.set(target, folder);
  }
  return placed;
}
