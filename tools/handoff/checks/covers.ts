// Whether a later run of a check does all that an earlier one did, so that only the later result counts.
import path from 'node:path';
import { inFolderOf, reaches, type Visits } from './reach.ts';
import type { Run, ScopedCheck } from './run.ts';
import { doesAsMuch, mayRun, stopsShortOf } from './same-work.ts';
import { EVERY_PACKAGE, includes, type Scope } from './scope.ts';
import { isOneOfSeveral, isSuiteApart, isWholeSuite } from './task-names.ts';
import { doesTheWorkOf } from './tools.ts';

/** By custom these keep all their tests in one folder, so that naming it leaves none out. */
const HAS_A_TEST_FOLDER = /^(?:pytest|rspec|Invoke-Pester)$/;
const TEST_FOLDERS = ['tests', 'test', 'spec'];

/** `visits` are the later run's. */
export function covers(laterRun: Run, earlierRun: Run, visits: Visits): boolean {
  if (laterRun.check.site.place !== earlierRun.check.site.place) return false;
  const [later, earlier] = [inFolderOf(laterRun, earlierRun), inFolderOf(earlierRun, laterRun)];
  const isCovered = (narrow: ScopedCheck): boolean =>
    [later.check, ...later.parts].some(
      (wide) => doesAsMuch(wide, narrow) && takesIn(wide, narrow, visits) && reaches(wide, narrow, visits),
    );
  if (isCovered(earlier.check)) return true;
  if (!earlier.check.kinds.every((kind) => later.kinds.includes(kind))) return false;
  const parts = partsRunning(earlier.tools, earlier);
  if (parts.length > 0 && earlier.check.args.length === 0 && parts.every(isCovered)) return true;
  return standsFor(later, earlier, visits) && reaches(later.check, earlier.check, visits);
}

function takesIn(wide: ScopedCheck, narrow: ScopedCheck, visits: Visits): boolean {
  let outer: Scope = wide.scope;
  if (visits.isEverywhere) outer = { ...outer, additions: [...outer.additions, EVERY_PACKAGE] };
  // Tests compile all of their package, whichever of them are picked.
  if (wide.kinds.includes('test') && narrow.kinds.includes('build')) {
    outer = { ...outer, filters: [], additions: [...outer.additions, 'all-targets'] };
  }
  const namesNoFiles = narrow.scope.targets.every((target) => target === wide.site.folder);
  if (namesNoFiles && namesItsTestFolder(wide)) outer = { ...outer, targets: [wide.site.folder] };
  return includes(outer, narrow.scope);
}

/** The project's own suite, or a tool run on everything, stands for any ordinary run of the same tools. */
function standsFor(later: Run, earlier: Run, visits: Visits): boolean {
  const [wide, narrow] = [later.check, earlier.check];
  if (!isUnrestricted(wide) || !isOrdinary(narrow, visits) || stopsShortOf(wide, narrow)) return false;
  // Two tools have been compared already, and so has a task that showed what it runs.
  if (wide.tool !== undefined && narrow.tool !== undefined) return false;
  const hasShownIt = partsRunning(earlier.tools, later).length > 0;
  if (hasShownIt && (narrow.tool !== undefined || !later.parts.some(isUnrestricted))) return false;
  if (narrow.task !== undefined && isOneOfSeveral(wide.task ?? '')) return false;

  if (later.tools.length > 0 && earlier.tools.length > 0) {
    return earlier.tools.every((tool) => later.tools.some((other) => doesTheWorkOf(other, tool)));
  }
  // What the task ran was cut from the output by a filter, so the task's name has to decide.
  const isPromised = earlier.kinds.every((kind) => wide.kinds.includes(kind));
  return isPromised && earlier.tools.length > 0 && earlier.tools.every((tool) => mayRun(wide, tool));
}

function isUnrestricted(check: ScopedCheck): boolean {
  const { task, tool, scope, site } = check;
  const isWhole = task === undefined ? tool !== undefined : isWholeSuite(task);
  const limits = scope.filters.length + scope.configs.length + scope.others.length;
  return isWhole && limits === 0 && (scope.targets.includes(site.folder) || namesItsTestFolder(check));
}

function isOrdinary({ task = '', scope }: ScopedCheck, visits: Visits): boolean {
  const addsNothing = scope.additions.every((addition) => addition === EVERY_PACKAGE && visits.isEverywhere);
  return addsNothing && scope.configs.length === 0 && !isSuiteApart(task);
}

function namesItsTestFolder({ tool = '', scope, site }: ScopedCheck): boolean {
  const isNamed = (name: string): boolean => scope.targets.includes(path.posix.join(site.folder, name));
  return HAS_A_TEST_FOLDER.test(tool) && TEST_FOLDERS.some(isNamed);
}

function partsRunning(tools: readonly string[], { parts }: Run): ScopedCheck[] {
  return parts.filter(({ tool }) => tool !== undefined && tools.includes(tool));
}
