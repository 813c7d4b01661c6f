import { hasErrorCode, KitError, messageOf } from '../errors/errors.ts';

/** The program never ran. A shell would exit 127 for `missing` and 126 for `unusable`. */
export class StartError extends KitError {
  readonly reason: 'missing' | 'unusable';

  constructor(program: string, reason: 'missing' | 'unusable', cause: string) {
    super('io', `Cannot run ${program}: ${cause}.`);
    this.reason = reason;
  }
}

/** For a program that was found, yet which the system would not start. */
export function explainStartFailure(program: string, error: unknown): StartError {
  if (hasErrorCode(error, 'E2BIG')) return new StartError(program, 'unusable', 'its arguments are too long');
  const cause = hasErrorCode(error, 'ENOENT')
    ? 'the working folder, or the interpreter that its first line names, does not exist'
    : messageOf(error);
  return new StartError(program, 'unusable', cause);
}
