// What became of one session. Between processes it travels as a line of JSON.
import { messageOf } from '../../../lib/errors/errors.ts';
import { asObject, tryParseJson } from '../../../lib/json/json.ts';
import { conform, type Schema } from '../../../lib/json/schema.ts';
import type { BuildResult } from '../../build/build.ts';
import type { FoundSession } from '../discover.ts';

export type Attempt = BuildResult | { readonly status: 'failed'; readonly message: string };

export type OnAttempt = (session: FoundSession, attempt: Attempt) => void;

const TEXT: Schema = { type: 'string' };
const COUNT: Schema = { type: 'integer' };
const FAILURE = objectWith({ status: { const: 'failed' }, message: TEXT });
const RESULT = objectWith({
  status: { enum: ['created', 'updated', 'up-to-date', 'rebuilt'] },
  id: TEXT,
  project: TEXT,
  harness: TEXT,
  title: TEXT,
  revision: COUNT,
  turns: COUNT,
  folder: TEXT,
  parsedBytes: COUNT,
  warnings: { type: 'array', items: TEXT },
});

export async function attemptBuild(build: () => Promise<BuildResult>): Promise<Attempt> {
  try {
    return await build();
  } catch (error) {
    return { status: 'failed', message: messageOf(error) };
  }
}

export function parseAttempt(line: string): Attempt {
  const answer = tryParseJson(line);
  const schema = asObject(answer).status === 'failed' ? FAILURE : RESULT;
  return conform<Attempt>(answer, schema, 'The answer of a process of this capture', 'io');
}

function objectWith(properties: Readonly<Record<string, Schema>>): Schema {
  return { type: 'object', required: Object.keys(properties), properties };
}
