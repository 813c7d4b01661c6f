import type { Home } from '../../lib/handoff-root.ts';
import type { Act } from '../acts/act.ts';
import { actsOfCommand, type CommandRequest } from '../acts/command-acts.ts';
import { actsOnTarget } from '../acts/path-acts.ts';
import { GuardedFiles } from '../policy/guarded-files.ts';
import { realPath, withLinksRemembered } from '../policy/paths.ts';
import { Places } from '../policy/places.ts';
import { loadPolicies, type PoliciesInForce } from '../policy/policy.ts';
import { READS, WRITES } from '../policy/risk.ts';
import { examine, type Finding, type Yardstick } from './findings.ts';

/** A path at a risk class, or a command whose class `risk` can raise. */
export type PermissionRequest = { readonly risk: string; readonly target: string } | CommandRequest;

/** A file tool's call. */
export interface FilesRequest {
  readonly reads: readonly string[];
  readonly writes: readonly string[];
}

/** The policies in force for one folder. */
export interface Gate {
  readonly home: Home;
  readonly policies: PoliciesInForce;
  /** Folders that count as workspaces, whatever the policy says. Asked only for a path outside the others. */
  readonly ownFolders: () => readonly string[];
  /** Further files that nothing may change. Asked only for a change. */
  readonly hookSettings: () => readonly string[];
}

export interface Examination {
  readonly findings: readonly [Finding, ...Finding[]];
  /** The class of the working folder, for findings that name no path. */
  classifyFolder(): NonNullable<Finding['classification']>;
}

export function openGate(home: Home, policyFile?: string): Gate {
  return { home, policies: loadPolicies(home, policyFile), ownFolders: () => [], hookSettings: () => [] };
}

/** A line of shell as a command. The space keeps a leading dash from being taken for an option of the shell. */
export function shellLine(line: string): string[] {
  return ['sh', '-c', line.startsWith('-') ? ` ${line}` : line];
}

/** What each policy says of each part of the request. Links are resolved anew each time, since they can change. */
export function examineRequest(gate: Gate, request: PermissionRequest | FilesRequest): Examination {
  return withLinksRemembered(() => examineAll(gate, request));
}

function examineAll(gate: Gate, request: PermissionRequest | FilesRequest): Examination {
  const { home, policies, ownFolders, hookSettings } = gate;
  const guarded = new GuardedFiles(home, policies, hookSettings);
  const yardsticks = policies.map(({ policy }) => ({ policy, guarded, places: new Places(policy, home, ownFolders) }));
  const [first, ...others] = yardsticks.flatMap((yardstick) =>
    actsOf(request, yardstick, home).flatMap((act) => examine(act, yardstick)),
  );
  if (!first) throw new Error('The request names nothing to judge.');
  return {
    findings: [first, ...others],
    classifyFolder: () => yardsticks[0]?.places.classify(realPath(home.cwd)) ?? 'external',
  };
}

function actsOf(request: PermissionRequest | FilesRequest, { policy, places }: Yardstick, home: Home): Act[] {
  if ('target' in request) {
    return actsOnTarget(request.target, request.risk === READS ? 'read' : 'write', request.risk, home);
  }
  if ('reads' in request) {
    return [
      ...request.reads.flatMap((file) => actsOnTarget(file, 'read', READS, home)),
      ...request.writes.flatMap((file) => actsOnTarget(file, 'write', WRITES, home)),
    ];
  }
  return actsOfCommand(request, policy, places, home);
}
