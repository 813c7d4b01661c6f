import { existsSync, mkdirSync } from 'node:fs';
import path from 'node:path';
import { loadConfig } from '../../lib/config/config.ts';
import { updateUserConfig } from '../../lib/config/edit.ts';
import { withLock } from '../../lib/files/lock.ts';
import { packageVersion } from '../../lib/places/package-files.ts';
import { userConfigFolder } from '../../lib/places/user-folders.ts';
import { SKILL_FILE } from '../copy/contents.ts';
import { findCopies } from '../copy/find.ts';
import type { CopyChange } from '../copy/plan.ts';
import type { McpChange } from '../mcp/plan.ts';
import type { Scope, Target } from '../scope.ts';
import type { SettingsChange } from '../settings/plan.ts';
import { secondSightings } from '../sightings.ts';
import { type Plan, planChanges } from './plan.ts';
import type { Request } from './wishes.ts';

const LOCK_NAME = '.handoff-kit.lock';

export interface ChangeReport {
  readonly ok: boolean;
  readonly dryRun: boolean;
  readonly version: string;
  readonly copies: readonly Omit<CopyChange, 'apply'>[];
  readonly hooks: readonly Omit<SettingsChange, 'apply'>[];
  readonly mcp: readonly Omit<McpChange, 'apply'>[];
  /** Whether the setting `autoCapture` was switched on in the user's config. */
  readonly enabledAutoCapture: boolean;
  readonly warnings: readonly string[];
  readonly errors: readonly string[];
}

/** Installs, updates or removes. Killed at any point, it can be run again and ends in the same state. */
export async function changeInstall(scope: Scope, request: Request): Promise<ChangeReport> {
  // Read first: a copy may be about to remove itself.
  const version = packageVersion();
  const needsAutoCapture = request.hooks && request.verb !== 'remove' && !isAutoCaptureOn(scope);
  const preview = planChanges(scope, request);
  const downgrades = request.verb === 'remove' ? [] : downgradeWarnings(scope, preview, version);
  // A lock may be left by an installer that was killed. Taking it and releasing it clears it away.
  const hasWork = changesAnything(preview) || existsSync(path.join(scope.top, LOCK_NAME));
  const plan = hasWork && !request.dryRun ? carryOut(scope, request) : preview;
  const enabledAutoCapture = needsAutoCapture && plan.settings.some(({ events }) => events.length > 0);
  if (enabledAutoCapture && !request.dryRun) updateUserConfig({ autoCapture: true }, scope.surroundings);

  const twice = request.dryRun ? [] : await secondSightings(scope, plan.served);
  return {
    ok: plan.errors.length === 0,
    dryRun: request.dryRun,
    version,
    copies: [...plan.copies, ...plan.removals].map(({ apply, ...facts }) => facts),
    hooks: plan.settings.map(({ apply, ...facts }) => facts),
    mcp: plan.mcp.map(({ apply, ...facts }) => facts),
    enabledAutoCapture,
    warnings: [
      ...downgrades,
      ...hookWarnings(plan, request),
      ...mcpWarnings(scope, plan, request),
      ...plan.stillSeenBy.map(stillSees),
      ...plan.removals.filter(({ kept }) => kept.includes(SKILL_FILE)).map(outlivesItsPrograms),
      ...twice.map(({ problem, cure }) => `${problem} ${cure}`),
    ],
    errors: plan.errors,
  };
}

function carryOut(scope: Scope, request: Request): Plan {
  mkdirSync(scope.top, { recursive: true });
  return withLock(path.join(scope.top, LOCK_NAME), () => {
    // Planned anew, because another installer may have held the lock.
    const plan = planChanges(scope, request);
    for (const step of stepsOf(plan)) step.apply();
    return plan;
  });
}

/** In this order no harness ever points at a copy that is not there, and a record outlasts what it tells how to undo. */
function stepsOf({ copies, settings, mcp, removals }: Plan): (CopyChange | SettingsChange | McpChange)[] {
  const wiring = [...settings, ...mcp];
  const going = wiring.filter(({ status }) => status === 'removed');
  const staying = wiring.filter(({ status }) => status !== 'removed');
  return [...going, ...copies, ...staying, ...removals];
}

function changesAnything(plan: Plan): boolean {
  return stepsOf(plan).some(({ status }) => status !== 'unchanged');
}

/** Read from the user's own folder, so that a project's broken config does not stand in the way. */
function isAutoCaptureOn({ surroundings }: Scope): boolean {
  return loadConfig({ ...surroundings, cwd: userConfigFolder(surroundings) }).settings.autoCapture;
}

/** npx prefers a release that is installed already, however old. */
function downgradeWarnings(scope: Scope, { copies }: Plan, version: string): string[] {
  return findCopies(scope).flatMap(({ folder, record }) => {
    const isReplaced = copies.some((copy) => copy.folder === folder && copy.written.length > 0);
    if (!record || !isReplaced || !isLaterRelease(record.packageVersion, version)) return [];
    return `${version} replaces the newer ${record.packageVersion} in ${folder}. "npx handoff-kit@latest update" undoes that.`;
  });
}

function isLaterRelease(one: string, other: string): boolean {
  const numbers = (version: string): string => version.replace(/[-+].*/, '');
  return numbers(one).localeCompare(numbers(other), 'en', { numeric: true }) > 0;
}

function hookWarnings({ served, settings }: Plan, request: Request): string[] {
  const asksForHooks = request.verb !== 'remove' && (request.hooks || request.guard);
  return served.flatMap(({ harness, hooks }) => {
    if (!hooks) return asksForHooks ? [`${harness.title} has no command hooks, so it gets none.`] : [];
    const isWritten = settings.some(({ file, status }) => file === hooks.file && status === 'written');
    return (isWritten && hooks.setup.obstacle?.(hooks.file)) || [];
  });
}

function mcpWarnings({ kind }: Scope, plan: Plan, request: Request): string[] {
  const asksForServer = request.verb !== 'remove' && request.mcp;
  return plan.served.flatMap(({ harness, mcp }) => {
    const where = kind === 'project' ? ' in a project' : '';
    if (!mcp)
      return asksForServer
        ? [`${harness.title} has no file of MCP servers${where} that we can edit, so it does not get ours.`]
        : [];
    const isWritten = plan.mcp.some((change) => change.harness === harness.name && change.status === 'written');
    return (isWritten && mcp.setup.obstacle?.(mcp.file, kind === 'project')) || [];
  });
}

function stillSees({ harness }: Target): string {
  return `${harness.title} still finds the skill, in a folder that it shares with a copy that stays.`;
}

function outlivesItsPrograms({ folder }: CopyChange): string {
  return `Your agents still find your edited ${SKILL_FILE}, but its commands have gone. Move or delete ${folder}.`;
}
