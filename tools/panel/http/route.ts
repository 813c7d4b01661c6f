import { messageOf } from '../../lib/errors/errors.ts';
import { conform, loadSchema, type Schema } from '../../lib/json/schema.ts';
import type { Panel } from '../panel.ts';
import { Failure } from './failure.ts';

/** `abandoned` fires when the page no longer waits for the answer. */
export type Handler<Input, Answer> = (panel: Panel, input: Input, abandoned: AbortSignal) => Answer | Promise<Answer>;

export interface Route<Input, Answer> {
  /** Checks a body, or the query of a GET. */
  parse(input: unknown): Input;
  handle(panel: Panel, input: Input, abandoned: AbortSignal): Answer | Promise<Answer>;
}

let requests: Schema | undefined;

/** `definition` names the input's shape in `schemas/panel-requests.schema.json`. */
export function route<Input, Answer>(definition: string, handle: Handler<Input, Answer>): Route<Input, Answer> {
  return { parse: (input) => parse(input, definition), handle };
}

function parse<Input>(input: unknown, definition: string): Input {
  requests ??= loadSchema('panel-requests');
  const { $defs } = requests;
  if (!$defs?.[definition]) throw new Error(`The schema of requests does not define "${definition}".`);
  try {
    return conform(input, { $defs, $ref: `#/$defs/${definition}` }, 'The request', 'invalid_input');
  } catch (error) {
    throw new Failure('BAD_BODY', messageOf(error));
  }
}
