// How much of a project one run of a check takes in, going by its arguments.
import path from 'node:path';
import type { SitedCheck } from './check.ts';

export interface Scope {
  /** The files and folders that it was limited to, from the session's folder. */
  readonly targets: readonly string[];
  /** Patterns that pick tests by name. */
  readonly filters: readonly string[];
  /** Which configuration it ran under. Runs under different ones say nothing of each other. */
  readonly configs: readonly string[];
  /** Options that add to the usual run, such as `-tags=integration`. */
  readonly additions: readonly string[];
  /** Options that we do not know. Any of them may leave something out. */
  readonly others: readonly string[];
}

const options = (names: string): RegExp => new RegExp(`^--?(?:${names.trim().split(/\s+/).join('|')})$`, 'i');

/** Options that change how a run is shown, how fast it goes or how soon it stops. */
const MANNER = options(`
  [qvsxB]+ r[aAfE]+ j\\d+ run verbose quiet silent bail failfast no-fail-fast (?:no-)?colou?rs? no-header nocapture
  runInBand pretty json cover coverage cov no-cov no-coverage no-cache cache fix write unsafe noEmit locked offline
  passWithNoTests forceExit detectOpenHandles ci PassThru EnableExit stacktrace info no-restore disable-warnings`);
const MANNER_WITH_VALUE = options(`
  count timeout (?:test)?timeout parallel n j jobs workers maxWorkers test-threads maxfail tb reporter test-reporter console
  format output o output-format message-format coverprofile covermode cov-report durations verbosity logger watch(?:All)?
  max-diagnostics max-issues-per-linter max-same-issues color`);
const FILTER = options('[gkmte] run Dtest grep filter tests test-?name-?pattern example FullNameFilter TagFilter');
const CONFIG = options('c config config-file tsconfig manifest-path settings file');
const COMPILER_CONFIG = options('p project');
const ADDITION = options(
  'race all-features all-targets workspace workspaces ws r recursive all strict release ignored include-ignored',
);
const ADDITION_WITH_VALUE = options('tags build-tags features');
const TARGET = options('path');
/** For these a bare word picks tests by name, and is no folder. */
const TAKES_NAMES = /^(?:cargo test|jest|vitest|bun test)$/;

type Part = keyof Scope | 'manner';

export function scopeOf(check: SitedCheck): Scope {
  const parts: Record<Part, string[]> = {
    targets: [],
    filters: [],
    configs: [],
    additions: [],
    others: [],
    manner: [],
  };
  const args = check.args.filter((arg, index) => arg !== '--' && !(arg === 'run' && index === 0));
  for (let index = 0; index < args.length; index++) {
    const arg = args[index] ?? '';
    if (!arg.startsWith('-')) {
      parts[isAName(arg, check) ? 'filters' : 'targets'].push(arg);
      continue;
    }
    const [option = '', attached] = arg.split(/=(.*)/s);
    const [part, takesValue] = meaningOf(option, check);
    const isValueNext = takesValue && attached === undefined && !(args[index + 1] ?? '-').startsWith('-');
    const value = isValueNext ? args[++index] : attached;
    parts[part].push(...entriesFor(part, option, value));
  }
  const { manner, targets, ...settings } = parts;
  return {
    ...settings,
    targets: (targets.length > 0 ? targets : [check.tool === 'golangci-lint' ? './...' : '.']).map((target) =>
      resolved(target, check),
    ),
  };
}

/** Whether the first run takes in all that the second does, but for where they ran. */
export function includes(wide: Scope, narrow: Scope): boolean {
  return (
    wide.configs.join() === narrow.configs.join() &&
    narrow.additions.every((addition) => wide.additions.includes(addition)) &&
    wide.others.every((other) => narrow.others.includes(other)) &&
    picksNoFewer(wide.filters, narrow.filters) &&
    narrow.targets.every((target) => wide.targets.some((outer) => isWithin(target, outer)))
  );
}

export function isWithin(target: string, outer: string): boolean {
  if (outer === '.') return !/^(?:[/~$]|\.\.|[A-Za-z]:)/.test(target);
  // `cart.test.ts` is a slip for `cart.test.tsx`.
  return target === outer || `${target}x` === outer || ['/', '::', ':'].some((step) => target.startsWith(outer + step));
}

function meaningOf(option: string, { tool = '', name }: SitedCheck): [Part, takesValue: boolean] {
  if (option === '--run' || (option === '-c' && name === 'go test')) return ['manner', false];
  if (FILTER.test(option) && (option.length > 2 || option === option.toLowerCase())) return ['filters', true];
  if (MANNER.test(option)) return ['manner', false];
  if (MANNER_WITH_VALUE.test(option)) return ['manner', true];
  if (CONFIG.test(option) || (tool.endsWith('tsc') && COMPILER_CONFIG.test(option))) return ['configs', true];
  if (ADDITION.test(option)) return ['additions', false];
  if (ADDITION_WITH_VALUE.test(option)) return ['additions', true];
  return [TARGET.test(option) ? 'targets' : 'others', true];
}

function entriesFor(part: Part, option: string, value: string | undefined): string[] {
  const name = option.replace(/^--?(?:build-)?/, '');
  if (value === undefined) return [name];
  if (part === 'targets') return value.split(',');
  if (part === 'filters') return [option === '-m' ? `marked ${value}` : value];
  if (part === 'configs') return [path.posix.normalize(value).replace(/\/?tsconfig\.json$|^\.$/, '')].filter(Boolean);
  return part === 'additions' ? value.split(/[, ]/).map((one) => `${name}=${one}`) : [`${name}=${value}`];
}

function isAName(arg: string, { tool = '' }: SitedCheck): boolean {
  return TAKES_NAMES.test(tool) && !/[./\\]/.test(arg) && !/^(?:src|tests?)$/.test(arg);
}

/** For Go a folder is one package, and only `folder/...` is all below it. A glob stands for the folder that it starts in. */
function resolved(written: string, { tool = '', site }: SitedCheck): string {
  const target = written.replaceAll('\\', '/');
  const isOnePackage = /^go(?: |langci)/.test(tool) && !target.endsWith('...') && !target.endsWith('.go');
  const plain = isOnePackage ? `${target}/*` : target.replace(/\.\.\.$|(?<=^|\/)\*.*$/, '.');
  // A path that repeats the folder was meant from the top, by an agent that had lost track of where it was.
  const isFromTheTop =
    path.posix.isAbsolute(plain) || (site.folder.includes('/') && isWithin(path.posix.normalize(plain), site.folder));
  return path.posix.join(isFromTheTop ? '' : site.folder, plain).replace(/(?<=.)\/$/, '');
}

/** `-run Cart` picks all that `-run CartTotal` does. Only patterns of plain words can be compared so. */
function picksNoFewer(wide: readonly string[], narrow: readonly string[]): boolean {
  if (wide.length === 0 || wide.join() === narrow.join()) return true;
  const [outer = [], inner = []] = [wide, narrow].map((filters) =>
    filters.length === 1 ? filters[0]?.split('|') : [],
  );
  const isPlain = [...outer, ...inner].every((pattern) => /^[\w:]+$/.test(pattern));
  return isPlain && inner.length > 0 && inner.every((name) => outer.some((pattern) => name.includes(pattern)));
}
