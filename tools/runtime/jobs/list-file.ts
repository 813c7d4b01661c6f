import type { Context } from '../../lib/cli/verb.ts';
import { KitError } from '../../lib/errors/errors.ts';
import { labelOf, readUserBytes } from '../../lib/files/user-file.ts';
import { decodeUnaltered } from '../../lib/text/encoding.ts';
import { MAX_FILE_BYTES, MAX_STEPS, type Step, tooManySteps } from './plan.ts';

const PLACEHOLDER = '{}';
const LINE = /([^\r\n]*)(?:\r\n?|\n|$)/g;

/** One step for each line that is not blank, named by the line's number. */
export function readListFile(file: string, template: Omit<Step, 'id'>, namedIn: Context): Step[] {
  if (!template.command.some((word) => word.includes(PLACEHOLDER))) {
    throw new KitError('usage', `--each needs -- COMMAND, with ${PLACEHOLDER} where the line goes.`);
  }
  const text = decodeList(readUserBytes(file, { code: 'invalid_input', maxBytes: MAX_FILE_BYTES, namedIn }), file);
  if (text.includes('\0')) {
    throw new KitError('invalid_input', `${labelOf(file)} holds a NUL character. Give one item a line.`);
  }
  const steps: Step[] = [];
  let number = 0;
  for (const [, line = ''] of text.matchAll(LINE)) {
    number++;
    if (line.trim() === '') continue;
    const command = template.command.map((word) => word.split(PLACEHOLDER).join(line));
    if (steps.push({ id: String(number), ...template, command }) > MAX_STEPS) throw tooManySteps(file);
  }
  return steps;
}

/** A line is often a file's name, so a guess at its encoding would hand the command another file. */
function decodeList(bytes: Buffer, file: string): string {
  const { text, isWhole } = decodeUnaltered(bytes);
  if (isWhole) return text;
  const line = text.split(/\r\n?|\n/).length;
  const cause = `line ${line} is not UTF-8, so it cannot be passed on as it is`;
  const cure = 'Save the list as UTF-8, or take that line out. Nothing was run.';
  throw new KitError('invalid_input', `${labelOf(file)}: ${cause}. ${cure}`, { line });
}
