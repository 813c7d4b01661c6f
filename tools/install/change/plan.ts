import { KitError } from '../../lib/errors/errors.ts';
import { type Copy, findCopies } from '../copy/find.ts';
import { type CopyChange, planCopy, planRemoval } from '../copy/plan.ts';
import type { McpChange } from '../mcp/plan.ts';
import { foldersOf, type Scope, type Target } from '../scope.ts';
import type { SettingsChange } from '../settings/plan.ts';
import { placeCopies } from './placement.ts';
import { planWiring } from './wiring.ts';
import { type Request, wishOf } from './wishes.ts';

export interface Plan {
  readonly copies: readonly CopyChange[];
  readonly settings: readonly SettingsChange[];
  readonly mcp: readonly McpChange[];
  readonly removals: readonly CopyChange[];
  /** The harnesses that the request is about, and that have the skill afterwards. */
  readonly served: readonly Target[];
  /** Those that were to lose the skill, but read the folder of a copy that stays. */
  readonly stillSeenBy: readonly Target[];
  /** Settings files that were left alone. */
  readonly errors: readonly string[];
}

/** Works out every change, and makes none. */
export function planChanges(scope: Scope, request: Request): Plan {
  const present = findCopies(scope);
  for (const { fault } of present) refuseUnreadable(fault, request);
  const wish = wishOf(request, scope, present);
  const fixed = wish.keepsNamedCopies ? namedFolders(scope, present, request) : [];
  const places = placeCopies([...wish.installed.keys()], scope.targets, fixed);
  const folders = new Set([...fixed, ...places.values()]);
  const { settings, mcp, registrations, errors } = planWiring(scope, wish, places, present);

  const copies = [...folders].flatMap((folder) => {
    const served = [...wish.installed].filter(([target]) => places.get(target) === folder);
    const harnesses = Object.fromEntries(
      served.map(([target, extras]) => [target.harness.name, { ...extras, mcp: registrations.get(target) }]),
    );
    const isConcerned = request.harnesses.length === 0 || served.some(([target]) => wish.concerned.includes(target));
    const refresh = isConcerned && request.verb !== 'remove';
    const copy = present.find((candidate) => candidate.folder === folder);
    const change = planCopy(scope, { folder, present: copy, harnesses, refresh }, request.force);
    return refresh || change.status !== 'unchanged' ? [change] : [];
  });
  const obsolete = errors.length > 0 ? [] : present.filter(({ folder }) => !folders.has(folder));
  const removals = obsolete.map((copy) => planRemoval(scope, copy, request.force));
  if (request.verb !== 'remove') removals.forEach(refuseToStrandEdits);
  const served = wish.concerned.filter((target) => places.has(target));
  const seesACopy = (target: Target): boolean => target.folders.some((folder) => folders.has(folder));
  const stillSeenBy = wish.concerned.filter((target) => !wish.installed.has(target) && seesACopy(target));
  return { copies, settings, mcp, removals, served, stillSeenBy: wish.removesSkill ? stillSeenBy : [], errors };
}

function refuseUnreadable(fault: KitError | undefined, { force }: Request): void {
  if (fault?.code === 'newer_version') throw new KitError(fault.code, `${fault.message} Use "npx handoff-kit@latest".`);
  if (fault && !force) throw new KitError('corrupt', `${fault.message} With --force, all its files count as ours.`);
}

/** A copy that the user put somewhere with `--skills-dir` is never moved. Nor is one whose record is being rewritten. */
function namedFolders(scope: Scope, present: readonly Copy[], { verb }: Request): string[] {
  if (scope.kind === 'folder' && verb === 'install') return foldersOf(scope);
  const stays = ({ record }: Copy): boolean => !record || record.scope === 'folder' || scope.kind === 'folder';
  return present.filter(stays).map(({ folder }) => folder);
}

function refuseToStrandEdits({ folder, kept }: CopyChange): void {
  if (kept.length === 0) return;
  const cause = `The copy in ${folder} has to go, or a harness would see the skill twice, but you have edited ${kept.join(', ')}.`;
  throw new KitError('wrong_state', `${cause} Nothing was changed. Save your edits, then give --force.`);
}
