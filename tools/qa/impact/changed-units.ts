import type { ChangedFile } from '../evidence/evidence.ts';
import type { ChangedUnit } from '../languages/language.ts';
import type { ParsedFile, TestCase, Unit } from '../languages/parsed-file.ts';
import type { ParsedFiles } from '../languages/parsed-files.ts';
import { findTouched, locate, type Region, type RegionFinder, regionFinder, type Touched } from './regions.ts';

interface CodeRegion extends Region {
  readonly unit?: Unit;
  readonly test?: TestCase;
}

export function findChangedUnits(changed: ChangedFile, files: ParsedFiles<ParsedFile>): ChangedUnit[] {
  const module = files.at(changed.file);
  const isAdded = (line: number): boolean =>
    changed.edits.some(({ newStart, newCount }) => newStart <= line && line < newStart + newCount);
  const isRemoved = (line: number): boolean =>
    changed.edits.some(({ oldStart, oldCount }) => oldStart <= line && line < oldStart + oldCount);
  const layers = regionsOf(module, isAdded);
  const byKey = new Map(layers.flat().map((region) => [region.key, region]));
  let oldRegionsAt: RegionFinder<CodeRegion> | undefined;
  const regions = {
    at: regionFinder(layers),
    byKey: (key: string) => byKey.get(key),
    before(line: number): readonly CodeRegion[] {
      oldRegionsAt ??= regionFinder(regionsOf(files.before(changed), isRemoved));
      return oldRegionsAt(line);
    },
  };
  return findTouched(changed, regions).map((touched) =>
    describe(changed, touched, touched.isDeleted ? files.before(changed) : module),
  );
}

function describe(changed: ChangedFile, touched: Touched<CodeRegion>, module: ParsedFile | undefined): ChangedUnit {
  const { region, isDeleted, changedLines, deletionLines, removedLines } = touched;
  const lines = [...changedLines, ...deletionLines];
  const context = module && !isDeleted ? lines.flatMap((line) => module.contextOfLine(line)) : [];
  // With no declaration to name the place, the function around it does.
  const inside = region
    ? context.filter((line) => region.first <= line && line <= region.last)
    : [...context, ...lines.flatMap((line) => module?.functionLineAround?.(line) ?? [])];
  const source = locate(changed, touched, inside);
  const isNew = region && removedLines.length === 0 && changedLines.includes(region.line);
  return {
    source: region?.test ? { ...source, symbol: module?.titleOf(region.test), sourceKind: 'test' } : source,
    kind: kindOf(region),
    status: isDeleted ? 'deleted' : isNew ? 'added' : 'modified',
    module,
    unit: region?.unit,
  };
}

function kindOf(region: CodeRegion | undefined): string {
  if (!region?.unit) return region ? 'test' : 'lines';
  const { member, declaration } = region.unit;
  if (!member) return declaration.kind;
  if (member.isMethod) return 'method';
  return declaration.kind === 'struct' ? 'field' : 'property';
}

/** Declarations, then their members, then tests: a later layer takes a line from an earlier one. */
function regionsOf(module: ParsedFile | undefined, isEdited: (line: number) => boolean): CodeRegion[][] {
  if (!module) return [];
  const { outline, tests } = module;
  const ofUnit = (unit: Unit): CodeRegion => ({
    ...module.linesOf(unit),
    key: /^(?:type|interface)$/.test(unit.declaration.kind) ? `type ${unit.name}` : unit.name,
    name: unit.name,
    line: module.lineOf(unit.nameToken),
    hasMembers:
      !unit.member &&
      (unit.declaration.kind === 'struct' ||
        outline.membersOf(unit.declaration).some(({ member }) => member?.isMethod)),
    unit,
  });
  const outer = outline.units.map(ofUnit);
  const members = outer.flatMap(({ unit, line }) => {
    // A struct that comes or goes is one change, not one for each field.
    if (unit?.declaration.kind === 'struct' && isEdited(line)) return [];
    const own = unit && !unit.member ? outline.membersOf(unit.declaration) : [];
    // An object's plain values count as the object itself, and so does any member on the line of its name.
    const named = own.filter(
      ({ member }) => member?.isMethod || /^(?:class|struct)$/.test(unit?.declaration.kind ?? ''),
    );
    return named.map(ofUnit).filter(({ first }) => first !== line);
  });
  const cases = tests.cases.flatMap((test) => {
    const name = test.title ?? '';
    const region = { ...module.linesOf(test), key: `test ${name}`, name, line: module.lineOf(test.start), test };
    return test.isWholeFile ? [] : [region];
  });
  const assigned = new Set(outer.map(({ unit }) => unit));
  return [outer, members.filter(({ unit }) => !assigned.has(unit)), withDistinctKeys(cases)];
}

/** Titles repeat from suite to suite. */
function withDistinctKeys(regions: readonly CodeRegion[]): CodeRegion[] {
  const seen = new Map<string, number>();
  return regions.map((region) => {
    seen.set(region.key, (seen.get(region.key) ?? 0) + 1);
    return { ...region, key: `${region.key} ${seen.get(region.key)}` };
  });
}
