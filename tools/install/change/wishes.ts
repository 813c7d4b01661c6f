// What each verb wants to be installed afterwards, given what is installed now.
import type { Harness } from '../../harnesses/contract/harness.ts';
import { KitError } from '../../lib/errors/errors.ts';
import type { Copy } from '../copy/find.ts';
import type { Extras, Registration } from '../copy/record.ts';
import { notInstalled } from '../cures.ts';
import type { Scope, Target } from '../scope.ts';

const NO_EXTRAS: Extras = { hooks: false, guard: false };

export interface Request extends Extras {
  readonly verb: 'install' | 'update' | 'remove';
  /** Without any: those found for `install`, and otherwise all that are installed. */
  readonly harnesses: readonly Harness[];
  readonly mcp: boolean;
  readonly force: boolean;
  readonly dryRun: boolean;
}

export interface Wish {
  /** Every harness that has the skill afterwards. */
  readonly installed: ReadonlyMap<Target, Extras>;
  /** Whether each is to have the MCP server, or to lose it. The servers of any other harness are not looked at. */
  readonly servers: ReadonlyMap<Target, boolean>;
  /** Those that the request is about. */
  readonly concerned: readonly Target[];
  /** As opposed to only its hooks or its server. */
  readonly removesSkill: boolean;
  /** Whether a copy that was put in a folder by name stays, although it may serve no harness. */
  readonly keepsNamedCopies: boolean;
}

export function wishOf(request: Request, scope: Scope, copies: readonly Copy[]): Wish {
  const installed = installedIn(scope, copies);
  const concerned = concernedBy(request, scope, installed);
  if (request.verb === 'update') requireInstalled(scope, copies, concerned, installed);
  const removesSkill = request.verb === 'remove' && !namesAPart(request);
  for (const target of concerned) {
    const has = installed.get(target);
    if (removesSkill) installed.delete(target);
    else if (request.verb !== 'remove')
      installed.set(target, withExtras(has ?? NO_EXTRAS, target.hooks ? request : NO_EXTRAS));
    else if (has) installed.set(target, { hooks: has.hooks && !request.hooks, guard: has.guard && !request.guard });
  }
  const servers = serversAfter(request, scope, copies, removesSkill || request.mcp ? concerned : []);
  const removesAll = request.harnesses.length === 0 || (scope.kind === 'folder' && installed.size === 0);
  return { installed, servers, concerned, removesSkill, keepsNamedCopies: !(removesSkill && removesAll) };
}

export function registrationOf({ harness }: Target, copies: readonly Copy[]): Registration | undefined {
  return copies.flatMap(({ record }) => record?.harnesses[harness.name]?.mcp ?? [])[0];
}

function namesAPart({ hooks, guard, mcp }: Request): boolean {
  return hooks || guard || mcp;
}

function installedIn({ targets }: Scope, copies: readonly Copy[]): Map<Target, Extras> {
  const installed = new Map<Target, Extras>();
  for (const target of targets) {
    const recorded = copies.flatMap(({ record }) => record?.harnesses[target.harness.name] ?? []);
    if (recorded.length > 0) installed.set(target, recorded.reduce(withExtras, NO_EXTRAS));
  }
  return installed;
}

function serversAfter(
  { verb }: Request,
  { targets }: Scope,
  copies: readonly Copy[],
  changing: readonly Target[],
): Map<Target, boolean> {
  const registered = targets.filter((target) => registrationOf(target, copies));
  const servers = new Map(registered.map((target) => [target, true]));
  for (const target of changing) servers.set(target, verb !== 'remove');
  return servers;
}

function concernedBy(request: Request, { kind, targets }: Scope, installed: ReadonlyMap<Target, Extras>): Target[] {
  const canGain = (target: Target): boolean => installed.has(target) || takesAnyOf(request, target);
  if (request.harnesses.length > 0) {
    const named = targets.filter(({ harness }) => request.harnesses.includes(harness));
    const unserved = request.verb === 'install' ? named.find((target) => !canGain(target)) : undefined;
    if (unserved) throw nothingToInstall(unserved, kind);
    return named;
  }
  // All of them, so that the hooks of a copy that was deleted by hand go too.
  if (request.verb === 'remove') return [...targets];
  const needsNoHarness = kind === 'folder' && !namesAPart(request);
  if (request.verb === 'update' || needsNoHarness) return [...installed.keys()];
  const found = targets.filter((target) => installed.has(target) || (target.isFound && canGain(target)));
  if (found.length > 0) return found;
  const names = targets
    .filter(canGain)
    .map(({ harness }) => harness.name)
    .join(', ');
  throw new KitError('usage', `No coding agent was found. Name one with --harness (${names}), or give --skills-dir.`);
}

function takesAnyOf({ hooks, guard, mcp }: Request, target: Target): boolean {
  return target.readsSkills || (mcp && target.mcp !== undefined) || ((hooks || guard) && target.hooks !== undefined);
}

function nothingToInstall({ harness, mcp }: Target, kind: Scope['kind']): KitError {
  const where = kind === 'project' ? ' from a project' : '';
  const cure = mcp ? ' With --mcp it gets the MCP server.' : '';
  return new KitError('usage', `${harness.title} reads no skills${where}, so nothing was installed.${cure}`);
}

function requireInstalled(
  scope: Scope,
  copies: readonly Copy[],
  concerned: readonly Target[],
  installed: ReadonlyMap<Target, Extras>,
): void {
  const absent = concerned.filter((target) => !installed.has(target)).map(({ harness }) => harness);
  if (copies.length > 0 && absent.length === 0) return;
  const { problem, cure } = notInstalled(scope, absent);
  throw new KitError('not_found', `${problem} ${cure}`);
}

function withExtras(one: Extras, other: Extras): Extras {
  return { hooks: one.hooks || other.hooks, guard: one.guard || other.guard };
}
