import { asKitError, type ErrorCode, messageOf } from '../../lib/errors/errors.ts';

/** Every code that an answer can carry, with its HTTP status. The toolkit's own codes appear in capitals. */
const HTTP_STATUS = {
  BAD_BODY: 400,
  NOT_OFFERED: 400,
  USAGE: 400,
  INVALID_INPUT: 400,
  BAD_CONFIG: 400,
  FORBIDDEN: 403,
  DENIED: 403,
  NOT_AUTHORIZED: 403,
  NEEDS_AUTH: 403,
  NOT_FOUND: 404,
  BAD_METHOD: 405,
  AMBIGUOUS: 409,
  WRONG_STATE: 409,
  ALREADY_RUNNING: 409,
  DRAFT_EXPIRED: 410,
  CREATE_FAILED: 500,
  CAPTURE_FAILED: 500,
  CORRUPT: 500,
  NEWER_VERSION: 500,
  IO: 500,
  INTERNAL: 500,
} as const satisfies Record<Uppercase<ErrorCode>, number> & Record<string, number>;

export type FailureCode = keyof typeof HTTP_STATUS;

/** Answered as `{ok: false, code, message, ...details}`. */
export class Failure extends Error {
  override readonly name = 'Failure';
  readonly code: FailureCode;
  readonly details: Readonly<Record<string, unknown>>;
  readonly status: number;

  constructor(code: FailureCode, message: string, details: object = {}, status: number = HTTP_STATUS[code]) {
    super(message);
    this.code = code;
    this.details = { ...details };
    this.status = status;
  }
}

export function asFailure(error: unknown): Failure {
  if (error instanceof Failure) return error;
  const foreseen = asKitError(error);
  return new Failure(failureCodeOf(foreseen?.code), messageOf(error), foreseen?.details);
}

function failureCodeOf(kitCode: string | undefined): FailureCode {
  const code = kitCode?.toUpperCase() ?? '';
  return Object.hasOwn(HTTP_STATUS, code) ? (code as FailureCode) : 'INTERNAL';
}
