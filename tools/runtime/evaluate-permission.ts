import { KitError } from '../lib/errors/errors.ts';
import { findHome } from '../lib/handoff-root.ts';
import type { Surroundings } from '../lib/places/user-folders.ts';
import { type Decision, judge } from './decide.ts';
import { openGate, type PermissionRequest } from './gate.ts';

export interface EvaluateOptions {
  readonly surroundings: Surroundings;
  /** Replaces the user's policy. */
  readonly policyFile?: string;
}

/** What the policy in force says of a path or a command. Nothing is run, recorded or spent. */
export function evaluatePermission(request: PermissionRequest, options: EvaluateOptions): Decision {
  const named = 'target' in request ? request.target : request.command[0];
  if (!named) throw new KitError('usage', 'The target or the command is empty.');
  return judge(openGate(findHome(options.surroundings), options.policyFile), request).decision;
}
