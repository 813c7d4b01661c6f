import { KitError } from '../../lib/errors/errors.ts';
import { type PermissionRequest, shellLine } from '../judging/gate.ts';

const PLAIN_WORDS = /^[\w@:./-]+(?: [\w@:./=-]+)*$/;

export const POLICY = { type: 'string', value: 'FILE', help: 'Use this policy in place of yours' } as const;
export const RISK = {
  type: 'string',
  value: 'R',
  help: "R0 to R4. It can raise a command's class, not lower it",
} as const;
export const TARGET = { type: 'string', value: 'PATH', help: 'A file or folder, which need not exist' } as const;
export const TIMEOUT = {
  type: 'string',
  value: 'S',
  help: 'End the whole process tree after this many seconds',
} as const;
export const KEEP_GOING = {
  type: 'boolean',
  help: 'Go past steps that fail or are refused, and exit with the code of the first',
} as const;
export const SESSION = { type: 'string', value: 'S', required: true, help: "The job's name" } as const;

export const FAILURE_EXIT_CODES = { 1: 'An I/O failure', 2: 'Bad arguments, config or policy', 5: 'A broken seal' };

export function readRequest(
  options: { risk?: string; target?: string },
  command: readonly string[],
): PermissionRequest {
  const { risk, target } = options;
  if ((target === undefined) === (command.length === 0)) {
    throw new KitError('usage', 'Give --target PATH or -- COMMAND, one of the two.');
  }
  if ((target ?? command[0]) === '') throw new KitError('usage', 'The target or the command is empty.');
  if (target === undefined) return { risk, command };
  if (risk === undefined) throw new KitError('usage', '--target needs --risk R: R0 to read it, R1 to change it.');
  return { risk, target };
}

/** A command that was quoted whole, `-- "git push"`, would otherwise pass as an unknown program of that name. */
export function asTyped(words: readonly string[]): readonly string[] {
  const [only = ''] = words;
  if (words.length !== 1 || !/[\s;&|<>]/.test(only)) return words;
  // As words, so that authorizing it covers the same command given to `run`, or as part of a longer line.
  return PLAIN_WORDS.test(only) ? only.split(' ') : shellLine(only);
}

export function readSeconds(typed: string | undefined): number | undefined {
  if (typed === undefined) return undefined;
  if (/^\d*\.?\d+$/.test(typed) && Number(typed) > 0) return Number(typed);
  throw new KitError('usage', `--timeout must be a number of seconds above 0, but got "${typed}".`);
}
