import { evaluatePermission as evaluate } from '../runtime/evaluate-permission.ts';
import { surroundingsOf } from './context.ts';
import type { Options } from './options.ts';

/** A path at a risk class (`R0` reads, `R1` writes), or a command as its words. `risk` can only raise a command's. */
export type PermissionRequest =
  { readonly target: string; readonly risk: string } | { readonly command: readonly string[]; readonly risk?: string };

export interface PermissionOptions extends Options {
  /** Replaces the user's policy. */
  readonly policyFile?: string;
}

export interface PermissionDecision {
  readonly verdict: 'ALLOWED' | 'DENIED' | 'NEEDS_AUTH';
  readonly reason: string;
  /** The class that decided, from `R0` to `R4`. */
  readonly risk: string;
}

/** What the policy in force says. Nothing is run or recorded, and no authorization is spent. */
export async function evaluatePermission(
  request: PermissionRequest,
  options: PermissionOptions = {},
): Promise<PermissionDecision> {
  const surroundings = surroundingsOf(options);
  const { verdict, reason, risk } = evaluate(request, { surroundings, policyFile: options.policyFile });
  return { verdict, reason, risk };
}
