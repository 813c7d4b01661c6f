// The callers and tests of one change, and which of them are worth a reviewer's bytes.

import { groupBy, takeTurns } from '../../../lib/collections/group-by.ts';
import { uniqueBy } from '../../../lib/collections/unique-by.ts';
import { isUse, type Path, type Step } from '../../evidence/evidence.ts';

/** With no more linked tests than this, all are shown. */
const FEW_TESTS = 16;
const DIRECT_TESTS = 6;
/** Shared among the callers, each of which gets at least one. */
const INDIRECT_TESTS = 3;
/** Two or more calls away. Among many, these mostly pass by the change on their way to something else. */
const FAR_TESTS = 2;
const UNLINKED_TESTS = 3;

export interface TestPath {
  readonly test: Step;
  readonly via: readonly Step[];
}

export function placeKey({ file, line }: { readonly file: string; readonly line: number }): string {
  return `${file}:${line}`;
}

/** Each direct user that is no test, with the links that lead to it. Production code first, the surest of it first. */
export function callersOf(paths: readonly Path[]): Step[][] {
  const callers = new Map<string, Step[]>();
  for (const { via } of paths) {
    const step = via.find(isUse);
    if (!step || step.title !== undefined) continue;
    callers.set(`${placeKey(step)} ${step.symbol}`, via.slice(0, via.indexOf(step) + 1));
  }
  return [...callers.values()].sort((a, b) => rankOf(a.at(-1)) - rankOf(b.at(-1)));
}

function rankOf(caller: Step | undefined): number {
  if (caller?.sourceKind === 'test') return 3;
  return { sibling: 0, other: 1, 'owner-only': 2 }[caller?.relation ?? 'other'];
}

/** Each test once, by the surest and then the shortest path that links it, if any does. */
export function testsOf(paths: readonly Path[]): TestPath[] {
  const all = paths.flatMap(({ via, test }) => {
    const last = via.at(-1);
    if (test) return [{ test, via }];
    return last?.title === undefined ? [] : [{ test: last, via: via.slice(0, -1) }];
  });
  const doubtOf = (path: TestPath): number => (path.test.doubt ? 2 : Number(isMatchedByName(path)));
  all.sort((a, b) => doubtOf(a) - doubtOf(b) || distanceOf(a) - distanceOf(b));
  return uniqueBy(all, ({ test }) => placeKey(test));
}

/** Some step of it may use another declaration of the same name. */
export function isMatchedByName({ test, via }: TestPath): boolean {
  return [...via, test].some(({ kind }) => kind === 'name-match');
}

export interface Selection {
  /** The places of the declarations and tests that the change itself touches. */
  readonly changed: ReadonlySet<string>;
  readonly relevance: ReadonlyMap<Step, number>;
  /** Raises every limit. */
  readonly scale: number;
}

/** Tests that the change touches come first, then the nearest, and among those the most relevant. */
export function selectTests(tests: readonly TestPath[], { changed, relevance, scale }: Selection): TestPath[] {
  const isChanged = ({ test }: TestPath): boolean => changed.has(placeKey(test));
  // A distant test that is reached through another changed declaration is left for that one to show.
  const isAnothers = (path: TestPath): boolean =>
    distanceOf(path) > 1 && !isChanged(path) && path.via.some((step) => isUse(step) && changed.has(placeKey(step)));
  const scoreOf = ({ test }: TestPath): number => relevance.get(test) ?? 0;
  const sorted = [...tests].sort(
    (a, b) => Number(isChanged(b)) - Number(isChanged(a)) || distanceOf(a) - distanceOf(b) || scoreOf(b) - scoreOf(a),
  );
  const linked = sorted.filter(({ test }) => !test.doubt);
  const nearestLink = linked.reduce((nearest, one) => Math.min(nearest, distanceOf(one)), Infinity);
  const unlinked = sorted.filter((one) => one.test.doubt && (isChanged(one) || distanceOf(one) < nearestLink));
  const chosen = linked.length <= FEW_TESTS * scale ? linked : chooseAmongMany(linked, isChanged, scale);
  return [...chosen, ...unlinked.slice(0, UNLINKED_TESTS * scale)].filter((one) => !isAnothers(one));
}

function chooseAmongMany(
  linked: readonly TestPath[],
  isChanged: (one: TestPath) => boolean,
  scale: number,
): TestPath[] {
  const direct = linked.filter((one) => distanceOf(one) === 0).slice(0, DIRECT_TESTS * scale);
  const near = linked.filter((one) => distanceOf(one) === 1 || (distanceOf(one) > 1 && isChanged(one)));
  const byCaller = [...groupBy(near, ({ via }) => via.find(isUse)?.symbol).values()];
  const perCaller = Math.max(1, (INDIRECT_TESTS - direct.length) / byCaller.length) * scale;
  const chosen = [...direct, ...takeTurns(byCaller.map((group) => group.slice(0, perCaller)))];
  return chosen.length > 0 ? chosen.slice(0, FEW_TESTS * scale) : linked.slice(0, FAR_TESTS * scale);
}

/** A helper in a test file is no real step away from the change. */
export function distanceOf({ via }: TestPath): number {
  return via.filter((step) => isUse(step) && step.sourceKind === 'production').length;
}
