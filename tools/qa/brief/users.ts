// The callers and tests of one change, and which of them are worth a reviewer's bytes.
import { groupBy, takeTurns } from '../../lib/group-by.ts';
import { isUse, type Path, type Step } from '../evidence/evidence.ts';

/** With no more linked tests than this, all are shown. */
const FEW_TESTS = 16;
const DIRECT_TESTS = 6;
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

/** Each direct user that is no test, with the links that lead to it. Production code first. */
export function callersOf(paths: readonly Path[]): Step[][] {
  const callers = new Map<string, Step[]>();
  for (const { via } of paths) {
    const step = via.find(isUse);
    if (!step || step.title !== undefined) continue;
    callers.set(`${placeKey(step)} ${step.symbol}`, via.slice(0, via.indexOf(step) + 1));
  }
  const isTestCode = (via: readonly Step[]): number => Number(via.at(-1)?.sourceKind === 'test');
  return [...callers.values()].sort((a, b) => isTestCode(a) - isTestCode(b));
}

/** Each test once, by the shortest path that links it, if any does. */
export function testsOf(paths: readonly Path[]): TestPath[] {
  const all = paths.flatMap(({ via, test }) => {
    const last = via.at(-1);
    if (test) return [{ test, via }];
    return last?.title === undefined ? [] : [{ test: last, via: via.slice(0, -1) }];
  });
  all.sort((a, b) => Number(Boolean(a.test.doubt)) - Number(Boolean(b.test.doubt)) || distanceOf(a) - distanceOf(b));
  return [...groupBy(all, ({ test }) => placeKey(test)).values()].flatMap((same) => same.slice(0, 1));
}

/** Tests that the change itself touches come first, then the nearest. `scale` raises every limit. */
export function selectTests(tests: readonly TestPath[], changedTests: ReadonlySet<string>, scale: number): TestPath[] {
  const isChanged = ({ test }: TestPath): boolean => changedTests.has(placeKey(test));
  const sorted = [...tests].sort((a, b) => Number(isChanged(b)) - Number(isChanged(a)));
  const linked = sorted.filter(({ test }) => !test.doubt);
  const hasNearLink = linked.some((one) => distanceOf(one) === 0);
  const unlinked = sorted.filter(
    (one) => one.test.doubt && (isChanged(one) || (!hasNearLink && distanceOf(one) === 0) || linked.length === 0),
  );
  const others = unlinked.slice(0, UNLINKED_TESTS * scale);
  if (linked.length <= FEW_TESTS * scale) return [...linked, ...others];

  const direct = linked.filter((one) => distanceOf(one) === 0).slice(0, DIRECT_TESTS * scale);
  const near = linked.filter((one) => distanceOf(one) === 1 || (distanceOf(one) > 1 && isChanged(one)));
  const byCaller = [...groupBy(near, ({ via }) => via.find(isUse)?.symbol).values()];
  const perCaller = Math.max(1, (DIRECT_TESTS - direct.length) / byCaller.length) * scale;
  const chosen = [...direct, ...takeTurns(byCaller.map((group) => group.slice(0, perCaller)))].slice(
    0,
    FEW_TESTS * scale,
  );
  const far = chosen.length > 0 ? [] : linked.slice(0, FAR_TESTS * scale);
  return [...chosen, ...others, ...far];
}

/** A helper in a test file is no real step away from the change. */
function distanceOf({ via }: TestPath): number {
  return via.filter((step) => isUse(step) && step.sourceKind === 'production').length;
}
