import type { PlanChange } from '../../transcript/turn.ts';
import type { Plan } from '../payload.ts';
import { shortened } from './replies.ts';

export interface Plans {
  approved: Plan | undefined;
  /** One that came after it, and has had no answer. */
  proposed: Plan | undefined;
}

export function followPlan(plans: Plans, { status, text, file }: PlanChange, seq: number): void {
  const before = plans.proposed ?? plans.approved;
  plans.proposed = undefined;
  const words = text === undefined ? before?.text : shortened({ seq, text }).text;
  if (status === 'rejected' || (words ?? file) === undefined) return;
  const isSameText = words === before?.text;
  const plan = {
    seq: isSameText ? (before?.seq ?? seq) : seq,
    text: words ?? '',
    file: file ?? (isSameText ? before?.file : null) ?? null,
    approvedSeq: status === 'approved' ? seq : null,
  };
  if (status === 'approved') plans.approved = plan;
  else if (plan.text !== plans.approved?.text) plans.proposed = plan;
}
