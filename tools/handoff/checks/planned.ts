import type { Line, LineStep } from '../shell/line.ts';
import { isScratch } from '../shell/scratch-paths.ts';
import { resolveIn } from '../shell/variables.ts';
import type { Check } from './check.ts';
import type { CheckTable } from './recognise.ts';
import type { ScopedCheck } from './run.ts';
import { scopeOf } from './scope.ts';

/** A limit is needed because each check of a line is compared with all the others. */
const MAX_CHECKS = 50;

/** A check that a command line sets out to run. */
export interface PlannedCheck {
  readonly check: ScopedCheck;
  readonly step: LineStep;
}

/** A check in a temp folder is an experiment, and says nothing of the project. */
export function plannedChecks({ steps }: Line, table: CheckTable, relative: (file: string) => string): PlannedCheck[] {
  const checksOf = ({ words, taskRunner }: LineStep): Check[] => {
    const own = table(words);
    return own.length === 0 && taskRunner ? table(taskRunner) : own;
  };
  const found = steps.flatMap((step) => checksOf(step).map((check) => ({ step, check })));
  return fewEnough(found)
    .map(({ step, check }) => ({ step, check: scoped(check, step, relative) }))
    .filter(({ check }) => !isScratch(check.site.folder) && !filesOf(check).every(isScratch));
}

/** Its script, or else what it was limited to. */
export function filesOf({ script, scope }: ScopedCheck): readonly string[] {
  return script === undefined ? scope.targets : [script];
}

/**
 * Shortens the checks of a generated script to the last few, and the last of each tool. Any printed failure then still
 * has its check.
 */
function fewEnough<Found extends { readonly check: Check }>(found: readonly Found[]): readonly Found[] {
  if (found.length <= MAX_CHECKS) return found;
  const lastOfEach = new Map(found.map((one) => [one.check.tool, one]));
  return found.filter((one, index) => index >= found.length - MAX_CHECKS || lastOfEach.get(one.check.tool) === one);
}

function scoped(check: Check, { site: outer }: LineStep, relative: (file: string) => string): ScopedCheck {
  const { folder, workspace = outer.workspace } = check.site ?? {};
  const site = {
    ...outer,
    workspace,
    folder: folder === undefined ? outer.folder : relative(resolveIn(outer.folder, folder)),
  };
  const scope = scopeOf({ ...check, site });
  const script = check.script && relative(resolveIn(site.folder, check.script));
  return { ...check, site, script, scope: { ...scope, targets: scope.targets.map(relative) } };
}
