import type { Context } from '../../lib/cli/verb.ts';
import { KitError } from '../../lib/errors/errors.ts';
import { readUserJson } from '../../lib/files/user-file.ts';
import { conform, loadSchema } from '../../lib/json/schema.ts';
import { redactArguments } from '../../lib/redaction/arguments.ts';
import { redact } from '../../lib/redaction/redact.ts';
import { withCommas } from '../../lib/text/wording.ts';

export const MAX_FILE_BYTES = 16 << 20;
export const MAX_STEPS = 100_000;

export interface Step {
  readonly id: string;
  readonly command: readonly string[];
  readonly risk?: string;
  readonly timeout_seconds?: number;
  readonly idempotent?: boolean;
}

/** All that a job needs in order to go on, sealed when it starts. */
export type Plan = {
  readonly session: string;
  readonly created_at: string;
  readonly cwd: string;
  /** The file given with `--policy`. */
  readonly policy?: string;
  /** A step that fails or is refused does not stop the job. */
  readonly keep_going?: boolean;
  /** The seal that the plan had before its secrets were taken out. */
  readonly redacted_from?: string;
} & Work;

export type Work =
  | { readonly kind: 'drill'; readonly count: number }
  /** `jobs` steps run at once. `file` is where a plan was read from. */
  | { readonly kind: 'commands'; readonly steps: readonly Step[]; readonly jobs: number; readonly file?: string };

export function stepCount(work: Work): number {
  return work.kind === 'drill' ? work.count : work.steps.length;
}

/** Steps are numbered from 1. The drill's are not written out. */
export function plannedStep(work: Work, number: number): Step | undefined {
  return work.kind === 'commands' ? work.steps[number - 1] : undefined;
}

/** As it is journalled and shown. A step is looked up by its number. */
export function stepId(work: Work, number: number): string {
  return redact(plannedStep(work, number)?.id ?? String(number));
}

export function readPlanFile(file: string, namedIn?: Context): Step[] {
  const content = readUserJson(file, { code: 'invalid_input', maxBytes: MAX_FILE_BYTES, namedIn });
  type Written = Omit<Step, 'id'> & { readonly id: string | number };
  const { steps } = conform<{ steps: Written[] }>(content, loadSchema('job-plan'), file, 'invalid_input');
  if (steps.length > MAX_STEPS) throw tooManySteps(file);
  const ids = new Set<string>();
  return steps.map(({ id: written, command, risk, timeout_seconds, idempotent }, index) => {
    const id = String(written);
    if (ids.has(id)) throw new KitError('invalid_input', `${file}: "steps[${index}].id" repeats the id "${id}".`);
    if (command[0] === '') throw new KitError('invalid_input', `${file}: "steps[${index}].command" names no program.`);
    ids.add(id);
    return { id, command, risk, timeout_seconds, idempotent };
  });
}

export function tooManySteps(file: string): KitError {
  return new KitError('invalid_input', `${file} has over ${withCommas(MAX_STEPS)} steps. Split it into several jobs.`);
}

/** Layout and the order of keys in the file make no difference. */
export function hasSteps(plan: Plan, steps: readonly Step[]): boolean {
  const asText = (some: readonly Step[]): string => JSON.stringify(plan.redacted_from ? redactSteps(some) : some);
  return plan.kind === 'commands' && asText(plan.steps) === asText(steps);
}

export function redactSteps(steps: readonly Step[]): Step[] {
  return steps.map((step) => ({ ...step, id: redact(step.id), command: redactArguments(step.command) }));
}
