// Sorts a file's changed lines into the declarations, members and tests that hold them.
import { textRemovedBy } from '../evidence/edits.ts';
import type { ChangedFile, Edit, Location } from '../evidence/evidence.ts';
import { indentOf, type LineRange, linesFrom, linesIfShort, linesIn, sortedLines } from '../evidence/line-numbers.ts';

const ONE_LINE_IMPORT = /^import [^;]*['"];?$/;
const PLAIN_HEAD = /^(export )?(?:async )?(?:const|function) ([\w$]+)[^,]*(?:\(|$)/;

/** A named stretch of a file. */
export interface Region extends LineRange {
  /** The same in both versions of the file. */
  readonly key: string;
  readonly name: string;
  /** Where its name stands. */
  readonly line: number;
  /** Lines that vanish inside it may have been a region of their own. */
  readonly hasMembers?: boolean;
}

/** The innermost regions at a line: none, one, or several that share it. */
export type RegionFinder<Kind extends Region> = (line: number) => readonly Kind[];

export interface Touched<Kind extends Region> {
  /** `undefined` for the lines that lie in no region. */
  readonly region: Kind | undefined;
  /** The region is that of the old file, and the new one has none like it. */
  readonly isDeleted: boolean;
  readonly changedLines: number[];
  readonly deletionLines: number[];
  readonly removedLines: number[];
}

export interface Regions<Kind extends Region> {
  readonly at: RegionFinder<Kind>;
  byKey(key: string): Kind | undefined;
  /** Asked only about a removal that may reach beyond one region, since it costs a second parse. */
  readonly before: RegionFinder<Kind>;
}

export function findTouched<Kind extends Region>(changed: ChangedFile, regions: Regions<Kind>): Touched<Kind>[] {
  const touched = new Map<string | undefined, Touched<Kind>>();
  const entryFor = (region: Kind | undefined, isDeleted = false): Touched<Kind> => {
    const entry = touched.get(region?.key) ?? {
      region,
      isDeleted,
      changedLines: [],
      deletionLines: [],
      removedLines: [],
    };
    touched.set(region?.key, entry);
    return entry;
  };
  const addRemoved = (edit: Edit, line: number, old: Kind | undefined): void => {
    const now = old && regions.byKey(old.key);
    const entry = entryFor(now ?? old, old && !now);
    entry.removedLines.push(line);
    const survivor = Math.min(edit.newStart, changed.after?.lines.length ?? 0);
    const isDeletion = survivor > 0 && (edit.newCount === 0 || entry.isDeleted);
    if (isDeletion && entry.deletionLines.at(-1) !== survivor) entry.deletionLines.push(survivor);
  };
  for (const edit of changed.edits) {
    for (const line of linesFrom(edit.newStart, edit.newCount)) {
      for (const region of orNone(regions.at(line))) entryFor(region).changedLines.push(line);
    }
    const evident = evidentRegions(changed, edit, regions.at);
    for (const line of linesFrom(edit.oldStart, edit.oldCount)) {
      for (const old of orNone(evident ?? regions.before(line))) addRemoved(edit, line, old);
    }
  }
  return [...touched.values()].filter((entry) => entry.region || !isOnlyBlankLines(changed, entry, touched.size));
}

/** `context` are further lines that explain the changed ones. */
export function locate(changed: ChangedFile, touched: Touched<Region>, context: readonly number[] = []): Location {
  const { changedLines, deletionLines, removedLines } = touched;
  const region = touched.isDeleted ? undefined : touched.region;
  const line = region?.line ?? changedLines[0] ?? deletionLines[0] ?? 1;
  return {
    file: changed.file,
    line,
    symbol: touched.region?.name,
    sourceKind: changed.sourceKind,
    range: region ? { first: region.first, last: region.last } : { first: 1, last: changed.after?.lines.length ?? 0 },
    changedLines,
    deletionLines,
    removedLines,
    anchorLines: region ? [line] : [],
    contextLines: sortedLines([...context, ...(region ? linesIfShort(region) : [])]),
  };
}

/** Looks lines up in regions that are listed outer ones first. */
export function regionFinder<Kind extends Region>(layers: readonly (readonly Kind[])[]): RegionFinder<Kind> {
  const byLine: Kind[][] = [];
  for (const layer of layers) {
    const claimed = new Set<number>();
    for (const region of layer) {
      for (const line of linesIn(region)) {
        if (claimed.has(line)) byLine[line]?.push(region);
        else byLine[line] = [region];
        claimed.add(line);
      }
    }
  }
  return (line) => byLine[line] ?? [];
}

/** The regions of an edit's removed lines, where the new file alone shows them beyond doubt. */
function evidentRegions<Kind extends Region>(
  changed: ChangedFile,
  edit: Edit,
  at: RegionFinder<Kind>,
): readonly Kind[] | undefined {
  const { newStart, newCount } = edit;
  const removed = textRemovedBy(edit, changed);
  if (removed.every((line) => ONE_LINE_IMPORT.test(line))) return [];
  const [region, another] = at(newCount > 0 ? newStart : newStart - 1);
  if (!region || another || region.hasMembers) return undefined;
  const head = changed.after?.lines[region.first - 1] ?? '';
  const keepsItsHead = newStart > region.first || opensAlike(removed.shift() ?? '', head, region.name);
  const endsInside = at(newStart + newCount)[0] === region;
  const isInner = (line: string): boolean =>
    line.trim() === '' || indentOf(line) > indentOf(head) || /^\s*\)/.test(line);
  return keepsItsHead && removed.every(isInner) && (endsInside || removed.length === 0) && isWithin(region, edit)
    ? [region]
    : undefined;
}

function isWithin({ first, last }: LineRange, { newStart, newCount }: Edit): boolean {
  return first <= newStart && newStart + Math.max(newCount, 1) - 1 <= last;
}

/** The old line declares this name; and if it exports it, so does the new one. */
function opensAlike(before: string, after: string, name: string): boolean {
  const [, exported, declared] = PLAIN_HEAD.exec(before) ?? [];
  return declared === name && (!exported || /^export (?!default )/.test(after));
}

function isOnlyBlankLines({ before, after }: ChangedFile, entry: Touched<Region>, entryCount: number): boolean {
  const added = entry.changedLines.map((line) => after?.lines[line - 1]);
  const removed = entry.removedLines.map((line) => before?.lines[line - 1]);
  return entryCount > 1 && [...added, ...removed].every((line) => line?.trim() === '');
}

function orNone<Kind>(regions: readonly Kind[]): readonly (Kind | undefined)[] {
  return regions.length > 0 ? regions : [undefined];
}
