import { type CapabilityReport, checkCapabilities } from '../../capabilities/check.ts';
import { findSessions } from '../../handoff/sessions/discover.ts';
import type { Harness } from '../../harnesses/contract/harness.ts';
import { HARNESSES } from '../../harnesses/index.ts';
import type { Settings } from '../../lib/config/settings.ts';
import { asKitError } from '../../lib/errors/errors.ts';
import { findHome } from '../../lib/handoff-root.ts';
import { buildId, buildIdIn, packageVersion } from '../../lib/places/package-files.ts';
import { type Fault, kitCommand, notInstalled } from '../cures.ts';
import { openScope, type Scope } from '../scope.ts';
import { secondSightings } from '../sightings.ts';
import type { CopyCheck } from './copy-check.ts';
import { checkPolicy } from './policy-check.ts';
import { checkStore } from './store-checks.ts';
import { type Verification, verifyInstall } from './verify.ts';

const SESSIONS_TRIED = 20;

export interface Diagnosis extends Verification {
  readonly version: string;
  readonly capabilities: CapabilityReport['capabilities'];
  /** What is worth knowing, but may be as the user wants it. */
  readonly notes: readonly string[];
}

export async function diagnose(scope: Scope, named: readonly Harness[]): Promise<Diagnosis> {
  const own = await verifyInstall(scope, named);
  const project = await verifyProjectBeside(scope, named);
  const { capabilities, settings, faults: machineFaults, warnings = [] } = await examineMachine(scope);
  const copies = [...own.copies, ...(project?.copies ?? [])];
  const hooks = [...own.hooks, ...(project?.hooks ?? [])];
  const mcp = [...own.mcp, ...(project?.mcp ?? [])];
  const faults = [...(project ? [] : own.faults), ...machineFaults];
  const targets = scope.targets.filter(({ harness, isFound }) =>
    named.length > 0 ? named.includes(harness) : isFound,
  );
  const twice = await secondSightings(scope, targets);
  const notes = [
    ...warnings,
    ...installNotes({ ...scope, targets }, own),
    ...twice.map(({ problem, cure }) => `${problem} ${cure}`),
    ...(project ? ['The copy in this project was not run. If you trust the project, give --project.'] : []),
    ...(settings ? settingNotes(scope, settings, hooks) : []),
    ...(settings ? await storeNotes(scope, named) : []),
  ];
  const ok =
    (capabilities?.ok ?? true) && [{ faults }, ...copies, ...hooks, ...mcp].every((check) => check.faults.length === 0);
  return {
    ok,
    version: packageVersion(),
    copies,
    hooks,
    mcp,
    capabilities: capabilities?.capabilities ?? [],
    faults,
    notes,
  };
}

/** A project's copy and hooks may have come with a clone, so they are run only when the user names the project. */
async function verifyProjectBeside(scope: Scope, named: readonly Harness[]): Promise<Verification | undefined> {
  if (scope.kind !== 'user') return undefined;
  const project = await openScope({ kind: 'project' }, scope.surroundings);
  const verification = project.top === scope.top ? undefined : await verifyInstall(project, named, false);
  return verification?.copies.length ? verification : undefined;
}

async function examineMachine({
  surroundings,
}: Scope): Promise<{ capabilities?: CapabilityReport; settings?: Settings; faults: Fault[]; warnings?: string[] }> {
  try {
    const home = findHome(surroundings);
    const policy = checkPolicy(home);
    const faults = [...checkStore(home), ...policy.faults];
    return {
      capabilities: await checkCapabilities(home),
      settings: home.config.settings,
      faults,
      warnings: policy.warnings,
    };
  } catch (error) {
    const fault = asKitError(error);
    if (!fault) throw error;
    return { faults: [{ problem: fault.message, cure: 'Until that is mended, no command or hook works here.' }] };
  }
}

/** What a listing of each harness's latest sessions would warn of, such as a change in their format. */
async function storeNotes({ surroundings }: Scope, named: readonly Harness[]): Promise<string[]> {
  const home = findHome(surroundings);
  const notes: string[] = [];
  for (const harness of named.length > 0 ? named : HARNESSES) {
    await findSessions(home, { harnesses: [harness], limit: SESSIONS_TRIED, warn: (note) => notes.push(note) });
  }
  return notes;
}

function installNotes(scope: Scope, { copies, hooks, mcp }: Verification): string[] {
  const without = scope.targets.filter(
    ({ readsSkills, folders }) => readsSkills && !copies.some(({ folder }) => folders.includes(folder)),
  );
  const absent = notInstalled(
    scope,
    without.map(({ harness }) => harness),
  );
  const withHooks = scope.targets.filter(({ harness }) => hooks.some((check) => check.harness === harness.name));
  const withServer = scope.targets.filter(({ harness }) => mcp.some((check) => check.harness === harness.name));
  return [
    ...copies.flatMap((copy) => otherBuildNote(scope, copy) ?? []),
    ...(copies.length > 0 && without.length > 0 ? [`${absent.problem} ${absent.cure}`] : []),
    ...withHooks.flatMap((target) => target.hooks?.setup.obstacle?.(target.hooks.file) ?? []),
    ...withServer.flatMap((target) => target.mcp?.setup.obstacle?.(target.mcp.file, scope.kind === 'project') ?? []),
  ];
}

/** An install from a git URL changes the code and may leave the version as it was. */
function otherBuildNote(scope: Scope, { folder, version, faults }: CopyCheck): string | undefined {
  if (version === null) return undefined;
  const cure = `${kitCommand(scope, 'update')} makes it so.`;
  if (version !== packageVersion()) return `${folder} is not of version ${packageVersion()}. ${cure}`;
  if (faults.length > 0 || buildIdIn(folder) === buildId()) return undefined;
  return `${folder} is of version ${version}, but not of this build. ${cure}`;
}

function settingNotes(scope: Scope, { autoCapture, autoContinue }: Settings, hooks: Verification['hooks']): string[] {
  const hasSessionHooks = hooks.some(({ harness, events }) => {
    const moments = scope.targets.find((target) => target.harness.name === harness)?.hooks?.setup.events;
    return events.some((event) => moments?.[event] === 'stop');
  });
  const command = kitCommand(scope, 'install', '--hooks');
  if (hasSessionHooks)
    return autoCapture ? [] : [`autoCapture is off, so the hooks capture nothing. ${command} sets it.`];
  return autoCapture || autoContinue ? [`autoCapture and autoContinue need the hooks. ${command} installs them.`] : [];
}
