// Some harnesses keep the plan in a file, and their tool for approval does not repeat it. So its edits are followed.
import { redactStrings } from '../../lib/redaction/redact.ts';
import type { PlanChange } from '../../transcript/turn.ts';

/** A plan that is edited more often than this at once is given up, as each replacement searches all of it. */
const MAX_REPLACEMENTS = 200;
const PATCH_SECTION = /^\*\*\* (Add|Update) File: (.+)\n/;
const STEP_OR_HEADING = /^ {0,3}(?:#{1,4}|\d{1,2}[.)]) /gm;
const FEWEST_STEPS = 3;

export interface PlanEdit {
  readonly file: string;
  /** The whole new text. Without it, the edit is its replacements. */
  readonly text?: string;
  readonly replacements?: readonly (readonly [old: string, replacement: string])[];
}

export interface PlanFile {
  file?: string;
  /** Absent once an edit could not be followed. */
  text?: string;
  isApproved?: boolean;
}

/** For an edit that succeeded. One that only ticks off an approved plan proposes nothing. */
export function applyPlanEdit(plan: PlanFile, edit: PlanEdit): PlanChange | undefined {
  // A saved state is redacted, and must still hold what the next edit looks for.
  const { file, text, replacements = [] } = redactStrings(edit);
  const known = file === plan.file && replacements.length <= MAX_REPLACEMENTS ? plan.text : undefined;
  if (text !== undefined || file !== plan.file) plan.isApproved = false;
  plan.file = file;
  plan.text = text ?? replacements.reduce(replaceOnce, known);
  return plan.isApproved ? undefined : { status: 'proposed', text: plan.text, file };
}

/** What a patch in the `*** Begin Patch` format does to a plan. */
export function planEditInPatch(patch: string, isPlanFile: (file: string) => boolean): PlanEdit | undefined {
  for (const section of patch.split(/^(?=\*\*\* )/m)) {
    const [header = '', action, file = ''] = PATCH_SECTION.exec(section) ?? [];
    if (!isPlanFile(file.trim())) continue;
    const body = section.slice(header.length);
    if (action === 'Add') return { file: file.trim(), text: sideOf(body, '+') };
    const hunks = body.split(/^@@.*\n/m).filter((hunk) => hunk !== '');
    return { file: file.trim(), replacements: hunks.map((hunk) => [sideOf(hunk, '-'), sideOf(hunk, '+')]) };
  }
  return undefined;
}

/** In a plan mode with no plan tool, this tells a reply that lays out a plan from one that asks or answers. */
export function looksLikePlan(reply: string): boolean {
  return (reply.match(STEP_OR_HEADING)?.length ?? 0) >= FEWEST_STEPS;
}

function replaceOnce(text: string | undefined, [old, replacement]: readonly [string, string]): string | undefined {
  if (old === '') return text && `${text}\n${replacement}`;
  return text?.includes(old) ? text.replace(old, () => replacement) : undefined;
}

/** The lines of a hunk as they were (`-`) or as they become (`+`). */
function sideOf(hunk: string, sign: '-' | '+'): string {
  const lines = hunk.replace(/\n$/, '').split('\n');
  return lines.flatMap((line) => (line === '' || line[0] === ' ' || line[0] === sign ? line.slice(1) : [])).join('\n');
}
