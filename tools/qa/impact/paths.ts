// Walks outwards from all changes at once, one hop at a time, so that the search budget is spread over them.
import { groupBy, takeTurns } from '../../lib/collections/group-by.ts';
import { isUse, type Location, type Path, type Step } from '../evidence/evidence.ts';
import type { Gap } from '../evidence/gaps.ts';
import type { Program } from '../languages/language.ts';
import type { ParsedFile, Unit } from '../languages/parsed-file.ts';
import { MAX_HOPS } from '../limits.ts';
import { type AwaitedNames, awaiting, mayName, namesAll, withMemberUses } from './awaited-names.ts';
import type { Origin } from './origins.ts';
import { UserSearch } from './user-search.ts';
import { type User, usersAfterSetup, useStep } from './users.ts';

export interface Reach {
  paths: Path[];
  readonly gaps: Gap[];
  isCutShort: boolean;
  hasTest: boolean;
  searches: number;
}

/** A declaration that the change reaches, and whose users are still to be seen. */
interface Frontier {
  readonly origin: Origin;
  readonly reach: Reach;
  readonly visited: Set<Unit>;
  readonly module: ParsedFile;
  readonly unit: Unit;
  readonly via: readonly Step[];
  readonly awaited: AwaitedNames;
}

/** Test code outside any test that uses the declaration in hand. */
interface Setup {
  readonly user: User;
  readonly awaited: AwaitedNames;
}

export function findPaths(program: Program, origins: readonly Origin[]): Map<Origin, Reach> {
  const walk = new Walk(program, origins);
  const reaches = new Map<Origin, Reach>();
  let frontier = origins.map((origin): Frontier => {
    const { module, unit } = origin;
    const reach = { paths: [], gaps: [], isCutShort: false, hasTest: false, searches: 0 };
    reaches.set(origin, reach);
    return { origin, reach, visited: new Set([unit]), module, unit, via: [], awaited: awaiting([], module, unit) };
  });
  for (let hops = 0; hops <= MAX_HOPS; hops++) {
    const inTurns = takeTurns(groupBy(frontier, ({ origin }) => origin).values());
    frontier = inTurns.flatMap((node) => walk.expand(node, hops));
  }
  for (const [origin, reach] of reaches) reach.paths = bestFirst(origin.source, reach.paths);
  return reaches;
}

class Walk {
  private readonly program: Program;
  private readonly search: UserSearch;

  constructor(program: Program, origins: readonly Origin[]) {
    this.program = program;
    this.search = new UserSearch(program, origins);
  }

  expand(node: Frontier, hops: number): Frontier[] {
    const { origin, reach, visited } = node;
    if (!this.maySearch(reach)) return [];
    if (hops === 0) addSiblingPaths(node, this.program.files.at(node.module.file));
    const next: Frontier[] = [];
    const setups: Setup[] = [];
    const { users, isComplete } = this.search.usersOf(node.module, node.unit, reach.hasTest);
    reach.isCutShort ||= !isComplete;
    for (const user of users) {
      const { step, awaited } = withMemberUses(user, node.awaited);
      const via = [...node.via, ...user.links];
      if (step.title !== undefined) {
        this.addTest(node, user, via, awaited.length > 0 ? { ...step, doubt: step.doubt ?? 'other-member' } : step);
        continue;
      }
      if (step.sourceKind === 'test') setups.push({ user, awaited });
      const onward = [...via, step];
      if (hops === 0) reach.paths.push({ kind: 'source-to-consumer', source: origin.source, via: onward });
      const { module, unit } = user;
      if (!unit || visited.has(unit) || !origin.isRunnable || hops === MAX_HOPS) continue;
      visited.add(unit);
      next.push({ ...node, module, unit, via: onward, awaited: awaiting(awaited, module, unit) });
    }
    // Tests that use it only through their setup are many and prove little, so they are added only where none is
    // linked.
    if (origin.isRunnable && !reach.hasTest) this.addTestsAfterSetups(node, setups);
    return next;
  }

  private maySearch(reach: Reach): boolean {
    const limit = this.program.maxSearches?.[reach.hasTest ? 'tested' : 'untested'] ?? Infinity;
    const isWithin = reach.searches++ < limit;
    reach.isCutShort ||= !isWithin;
    return isWithin;
  }

  private addTestsAfterSetups(node: Frontier, setups: readonly Setup[]): void {
    for (const [module, inFile] of groupBy(setups, ({ user }) => user.module)) {
      if (!mayName(module, node.awaited)) continue;
      for (const { user: setup, awaited } of inFile) {
        for (const user of usersAfterSetup(setup, (test) => namesAll(module, test, awaited))) {
          this.addTest(node, user, [...node.via, ...user.links], withMemberUses(user, awaited).step);
        }
      }
    }
  }

  private addTest(
    { origin: { source, isRunnable }, reach, via: before }: Frontier,
    user: User,
    via: Step[],
    step: Step,
  ): void {
    const mock = this.program.findMock?.(user.module.file, [source, ...via], step);
    if (mock) reach.gaps.push(mock);
    const doubt = mock ? 'mocked' : step.doubt;
    if (doubt === undefined) {
      reach.hasTest = true;
      reach.paths.push({ kind: 'source-to-test', source, via, test: step });
      return;
    }
    // An unlinked test that is several calls away is listed only if it really runs the code: not mocked, and not
    // skipped.
    if (before.length > 0 && doubt !== 'untraced') return;
    reach.paths.push({ kind: 'source-to-consumer', source, via: [...via, { ...step, doubt }] });
    if (mock || !isRunnable) return;
    reach.gaps.push({ code: 'test-expectation-not-linked', file: step.file, line: step.line, symbol: source.symbol });
  }
}

/** `module` is the file as it is now: a deleted member comes from its old version, whose other members may be gone too. */
function addSiblingPaths({ module: home, unit, origin, reach }: Frontier, module: ParsedFile | undefined): void {
  const isOwner = ({ name }: Unit): boolean => name === unit.declaration.name;
  const owner = module === home ? unit : module?.outline.units.find(isOwner);
  if (!module || !owner) return;
  const sought = owner === unit ? unit : { ...unit, declaration: owner.declaration };
  for (const [sibling, tokens] of module.siblingUses?.(sought) ?? []) {
    const uses = tokens.map((token) => ({ token }));
    const step: Step = { ...useStep(module, sibling, uses), relation: 'sibling' };
    reach.paths.push({ kind: 'source-to-consumer', source: origin.source, via: [step] });
  }
}

/** Each caller, and each file of direct tests, gets a turn before any gets a second. */
function bestFirst(source: Location, paths: readonly Path[]): Path[] {
  const callerOf = ({ via, test }: Path): string => {
    const first = via.find(isUse) ?? test;
    return `${first?.file}:${first?.title === undefined ? first?.line : ''}`;
  };
  const groups = [...groupBy(paths, callerOf).values()].map((group) => {
    const linked = group.filter(({ test }) => test);
    const others = group.filter(({ test, via }) => !test && (linked.length === 0 || via.at(-1)?.title !== undefined));
    return [...linked, ...others];
  });
  const rank = ([best]: Path[]): number => (best?.test ? best.via.filter(isUse).length : MAX_HOPS + 1);
  const ordered = takeTurns(groups.sort((a, b) => rank(a) - rank(b)));
  return ordered.length > 0 ? ordered : [{ kind: 'change-only', source, via: [] }];
}
