// How much a run of a check covers, so that a pass clears the failures that it includes, and no others.
import path from 'node:path';
import type { RecognisedCheck } from './check-table.ts';

/** Options that only change how a run is shown, or how soon it stops. */
const DISPLAY_OPTION =
  /^(?:--|-[qvsxB]+|-r[aAfE]+|-j\d*|-count=\d+|--(?:run|verbose|quiet|silent|bail|maxfail|no-fail-fast|tb|reporter|(?:no-)?colors?|no-header|nocapture|runInBand|pretty|console|watch(?:All)?)(?:=.*)?)$/;
/** Options whose value picks tests by name. */
const FILTER_OPTION = /^(?:-[gkmt]|-run|-Dtest|--(?:grep|filter|tests|test-?name-?pattern))(?:=|$)/i;

export interface CheckScope {
  /** The options that may change what is checked, with their values. */
  readonly settings: string;
  readonly filters: string;
  /** The files and folders that it was limited to. `.` is everything. */
  readonly targets: readonly string[];
}

export function scopeOf({ name, args }: RecognisedCheck): CheckScope {
  const [settings, filters, operands]: [string[], string[], string[]] = [[], [], []];
  let owner = operands;
  for (const arg of args) {
    const isOption = arg.startsWith('-');
    if (isOption) owner = DISPLAY_OPTION.test(arg) ? operands : FILTER_OPTION.test(arg) ? filters : settings;
    if (!isOption || owner !== operands) owner.push(arg);
    if (!isOption || arg.includes('=')) owner = operands;
  }
  const named = operands.filter((operand) => operand !== 'run' || !name.endsWith('vitest'));
  const targets = (named.length > 0 ? named : ['.']).map(name.startsWith('go ') ? goTarget : plainPath);
  return { settings: settings.join(' '), filters: filters.join(' '), targets };
}

export function covers(wide: CheckScope, narrow: CheckScope): boolean {
  const includes = (target: string): boolean =>
    wide.targets.some(
      (outer) => outer === '.' || outer === target || ['/', '::'].some((step) => target.startsWith(outer + step)),
    );
  return (
    wide.settings === narrow.settings && ['', narrow.filters].includes(wide.filters) && narrow.targets.every(includes)
  );
}

function plainPath(target: string): string {
  return path.posix.normalize(target).replace(/\/$/, '');
}

/** For Go a folder is one package, and only `folder/...` is all below it. */
function goTarget(target: string): string {
  return plainPath(target.endsWith('...') ? `${target.slice(0, -'...'.length)}.` : `${target}/*`);
}
