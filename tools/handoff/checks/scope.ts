// How much of a project one run of a check takes in, going by its arguments.
import path from 'node:path';
import type { SitedCheck } from './check.ts';
import { type Effect, meaningOf } from './scope-options.ts';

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

/** The addition that every spelling of `--workspaces` stands for. */
export const EVERY_PACKAGE = 'workspaces';

const MEANS_EVERY_PACKAGE = /^(?:workspaces?|ws|r|recursive|all)$/;
/** Scopes are compared entry by entry, so a longer list of arguments is taken as one unknown option. */
const MAX_ARGS = 100;
/** For these a bare word picks tests by name, and is no folder. */
const TAKES_NAMES = /^(?:cargo test|jest|vitest|bun test)$/;

export function scopeOf(check: SitedCheck): Scope {
  const lists: Record<Effect, string[]> = {
    targets: [],
    filters: [],
    configs: [],
    additions: [],
    others: [],
    manner: [],
  };
  const written = check.args.filter((arg, index) => arg !== '--' && !(arg === 'run' && index === 0));
  const args = written.length <= MAX_ARGS ? written : [`--files=${written.join(' ')}`];
  for (let index = 0; index < args.length; index++) {
    const arg = args[index] ?? '';
    if (arg === '--filter=*') {
      lists.additions.push(EVERY_PACKAGE);
    } else if (arg.startsWith('-')) {
      const [option = '', attached] = arg.split(/=(.*)/s);
      const { effect, takesValue } = meaningOf(option, check);
      const isValueNext = takesValue && attached === undefined && !(args[index + 1] ?? '-').startsWith('-');
      lists[effect].push(...entriesFor(effect, option, isValueNext ? args[++index] : attached));
    } else {
      lists[isAName(arg, check) ? 'filters' : 'targets'].push(arg);
    }
  }
  const { manner, targets, ...settings } = lists;
  const byDefault = check.tool === 'golangci-lint' ? './...' : '.';
  return {
    ...settings,
    targets: (targets.length > 0 ? targets : [byDefault]).map((target) => resolved(target, check)),
  };
}

/** Whether the first run takes in all that the second does, but for where they ran. */
export function includes(wide: Scope, narrow: Scope): boolean {
  return (
    wide.configs.join() === narrow.configs.join() &&
    narrow.additions.every((addition) => isAmong(addition, wide.additions)) &&
    wide.others.every((other) => narrow.others.includes(other)) &&
    picksNoFewer(wide.filters, narrow.filters) &&
    narrow.targets.every((target) => wide.targets.some((outer) => isUnderTarget(target, outer)))
  );
}

/** A target is what a check was given: a folder, a file, or a test in one, such as `cart.py::test_total`. */
export function isUnderTarget(target: string, outer: string): boolean {
  if (outer === '.') return !/^(?:[/~$]|\.\.|[A-Za-z]:)/.test(target);
  // A run of `cart.test.tsx` settles one that named `cart.test.ts` by mistake.
  return target === outer || `${target}x` === outer || ['/', '::', ':'].some((step) => target.startsWith(outer + step));
}

function isAmong(addition: string, additions: readonly string[]): boolean {
  return additions.includes(addition) || (addition.startsWith('features=') && additions.includes('all-features'));
}

function entriesFor(effect: Effect, option: string, value: string | undefined): string[] {
  const name = option.replace(/^--?(?:build-)?/, '');
  if (value === undefined) return [MEANS_EVERY_PACKAGE.test(name) ? EVERY_PACKAGE : name];
  if (effect === 'targets') return value.split(',');
  if (effect === 'filters') return [option === '-m' ? `marked ${value}` : value];
  if (effect === 'configs') return [path.posix.normalize(value).replace(/\/?tsconfig\.json$|^\.$/, '')].filter(Boolean);
  return effect === 'additions' ? value.split(/[, ]/).map((one) => `${name}=${one}`) : [`${name}=${value}`];
}

function isAName(arg: string, { tool = '' }: SitedCheck): boolean {
  return TAKES_NAMES.test(tool) && !/[./\\]/.test(arg) && !/^(?:src|tests?)$/.test(arg);
}

/** For Go a folder is one package, and only `folder/...` is all below it. A glob or a solution stands for its folder. */
function resolved(written: string, { tool = '', site }: SitedCheck): string {
  const isModule = tool === 'unittest' && /^\w+(?:\.\w+)+$/.test(written) && !written.endsWith('.py');
  const target = written.replaceAll(isModule ? '.' : '\\', '/');
  const isOnePackage = /^go(?: |langci)/.test(tool) && !target.endsWith('...') && !target.endsWith('.go');
  const plain = isOnePackage ? `${target}/*` : target.replace(/\.\.\.$|(?<=^|\/)(?:\*.*|[^/]+\.slnx?)$/, '.');
  // A path that repeats the current folder is taken from the top: the agent had lost track of where it was.
  const isFromTheTop =
    path.posix.isAbsolute(plain) ||
    (site.folder.includes('/') && isUnderTarget(path.posix.normalize(plain), site.folder));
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
