import type { Context } from '../../lib/cli/verb.ts';
import { KitError } from '../../lib/errors/errors.ts';
import { readUserJson, readUserText } from '../../lib/files/user-file.ts';
import { conform, loadSchema } from '../../lib/json/schema.ts';
import { withCommas } from '../../lib/text/wording.ts';

const MAX_FILE_BYTES = 16 << 20;
const MAX_STEPS = 100_000;
const PLACEHOLDER = '{}';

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
} & Work;

export type Work =
  | { readonly kind: 'drill'; readonly count: number }
  /** `jobs` steps run at once. `file` is where a plan was read from. */
  | { readonly kind: 'commands'; readonly steps: readonly Step[]; readonly jobs: number; readonly file?: string };

export function stepCount(work: Work): number {
  return work.kind === 'drill' ? work.count : work.steps.length;
}

/** Steps are numbered from 1. */
export function stepId(work: Work, number: number): string {
  return (work.kind === 'commands' && work.steps[number - 1]?.id) || String(number);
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

/** One step for each line that is not blank, named by the line's number. */
export function readListFile(file: string, template: Omit<Step, 'id'>, namedIn: Context): Step[] {
  if (!template.command.some((word) => word.includes(PLACEHOLDER))) {
    throw new KitError('usage', `--each needs -- COMMAND, with ${PLACEHOLDER} where the line goes.`);
  }
  const text = readUserText(file, { code: 'invalid_input', maxBytes: MAX_FILE_BYTES, namedIn });
  if (text.includes('\0')) throw new KitError('invalid_input', `${file} holds a NUL character. Give one item a line.`);
  const steps: Step[] = [];
  let number = 0;
  for (const [, line = ''] of text.matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g)) {
    number++;
    if (line.trim() === '') continue;
    const command = template.command.map((word) => word.split(PLACEHOLDER).join(line));
    if (steps.push({ id: String(number), ...template, command }) > MAX_STEPS) throw tooManySteps(file);
  }
  return steps;
}

function tooManySteps(file: string): KitError {
  return new KitError('invalid_input', `${file} has over ${withCommas(MAX_STEPS)} steps. Split it into several jobs.`);
}

/** Layout and the order of keys in the file make no difference. */
export function hasSteps(work: Work, steps: readonly Step[]): boolean {
  return work.kind === 'commands' && JSON.stringify(work.steps) === JSON.stringify(steps);
}
