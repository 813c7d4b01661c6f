// The plan is `plan.md` in the session's own folder. `exit_plan_mode` puts it to the user with a summary only.
import { asString, type JsonObject } from '../../lib/json/json.ts';
import type { PlanChange } from '../../transcript/turn.ts';
import { type PlanEdit, type PlanFile, planEditInPatch } from '../reading/plan-file.ts';

const PLAN_FILE = /[\\/]session-state[\\/][^\\/]+[\\/]plan\.md$/;

export function planEditIn(tool: string, input: JsonObject): PlanEdit | undefined {
  if (tool === 'apply_patch') return planEditInPatch(asString(input.input) ?? '', (file) => PLAN_FILE.test(file));
  const file = asString(input.path) ?? '';
  if (!PLAN_FILE.test(file)) return undefined;
  if (typeof input.file_text === 'string') return { file, text: input.file_text };
  const old = asString(input.old_str);
  return old === undefined ? undefined : { file, replacements: [[old, asString(input.new_str) ?? '']] };
}

export function proposal({ text, file }: PlanFile, input: JsonObject): PlanChange {
  return { status: 'proposed', text: text ?? asString(input.summary), file };
}

export function verdictOnPlan(plan: PlanFile, result: string): PlanChange | undefined {
  plan.isApproved = result.startsWith('Plan approved');
  if (plan.isApproved) return { status: 'approved' };
  return result.startsWith('Plan not approved') ? { status: 'rejected' } : undefined;
}
