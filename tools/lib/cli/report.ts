import { asKitError, EXIT_CODES, isNotWritable, isSystemError, KitError, messageOf } from '../errors/errors.ts';
import { printableJson } from '../text/printable.ts';
import { commandLine } from '../text/wording.ts';
import type { Io } from './io.ts';
import type { Program } from './program.ts';
import type { Context, Outcome } from './verb.ts';

export interface CommandContext extends Context {
  /** The words that started this run, where a person could type them again. */
  readonly argv?: readonly string[];
}

/** Prints the outcome of the work, or its failure, and gives the exit code. */
export async function report(
  program: Program,
  context: CommandContext,
  json: boolean,
  work: () => Promise<Outcome>,
): Promise<number> {
  try {
    const outcome = await work();
    if (json && outcome.json !== undefined) printJson(context.io, outcome.json);
    else context.io.print(outcome.text ?? '');
    return outcome.exitCode ?? 0;
  } catch (error) {
    return reportFailure(program, context, json, error);
  }
}

function reportFailure(
  program: Program,
  { io, surroundings, argv }: CommandContext,
  json: boolean,
  error: unknown,
): number {
  const foreseen = asKitError(error);
  if (json) {
    printJson(io, { ok: false, code: foreseen?.code ?? 'internal', message: messageOf(error), ...foreseen?.details });
  }
  if (!foreseen) {
    io.inform(`${program.name}: internal error: ${error instanceof Error ? error.stack : String(error)}`);
    return 1;
  }
  io.inform(`${program.name}: ${foreseen.message}`);
  if (argv && mayBeSandboxed(error)) {
    io.inform(`To run it outside an agent's sandbox:\n  cd ${commandLine([surroundings.cwd])} && ${commandLine(argv)}`);
  }
  return program.exitCodes?.[foreseen.code] ?? EXIT_CODES[foreseen.code];
}

/** No folder could be made, or a verb has named the folder that refused it. */
function mayBeSandboxed(error: unknown): boolean {
  if (error instanceof KitError) return error.code === 'io' && 'folder' in error.details;
  return isNotWritable(error) && isSystemError(error) && /^mkd/.test(error.syscall ?? '');
}

function printJson({ stdout }: Io, value: unknown): void {
  stdout.write(`${printableJson(value, 2)}\n`);
}
