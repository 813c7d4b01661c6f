import { readFileSync } from 'node:fs';
import { type ErrorCode, KitError } from '../errors/errors.ts';
import { packagePath } from '../places/package-files.ts';
import { ellipsize } from '../text/budget.ts';
import { suggestNearest } from '../text/nearest.ts';
import { isObject, type JsonObject } from './json.ts';

/** The part of JSON Schema that is checked here. A schema for input uses no other assertion. */
export interface Schema {
  readonly $ref?: string;
  readonly $defs?: Readonly<Record<string, Schema>>;
  readonly type?: string | readonly string[];
  readonly enum?: readonly unknown[];
  readonly const?: unknown;
  readonly minimum?: number;
  readonly maximum?: number;
  readonly minLength?: number;
  readonly maxLength?: number;
  readonly pattern?: string;
  readonly minItems?: number;
  readonly maxItems?: number;
  readonly items?: Schema;
  readonly required?: readonly string[];
  readonly properties?: Readonly<Record<string, Schema>>;
  readonly additionalProperties?: boolean | Schema;
  /** Only for the kinds of one object: each branch has its own `type` constant, and further `properties` and `required`. */
  readonly oneOf?: readonly Schema[];
  /** Only beside `oneOf`, where it refuses the keys that neither the schema nor its branch names. */
  readonly unevaluatedProperties?: false;
  readonly default?: unknown;
}

const MAX_PROBLEMS_SHOWN = 5;
const MAX_QUOTED_LENGTH = 40;

/** `name` is a file in `schemas/`, without `.schema.json`. */
export function loadSchema(name: string): Schema {
  return JSON.parse(readFileSync(packagePath('schemas', `${name}.schema.json`), 'utf8'));
}

/** The edge where unknown data becomes typed: throws, naming `origin` and each bad key, unless the value fits. */
export function conform<T>(value: unknown, schema: Schema, origin: string, code: ErrorCode): T {
  const problems: string[] = [];
  for (const problem of check(value, schema, '', schema)) {
    if (problems.push(problem) > MAX_PROBLEMS_SHOWN) break;
  }
  if (problems.length === 0) return value as T;
  const shown = problems.slice(0, MAX_PROBLEMS_SHOWN).join(' ');
  throw new KitError(code, `${origin}: ${shown}${problems.length > MAX_PROBLEMS_SHOWN ? ' And more.' : ''}`);
}

/** One sentence for each place where the value does not fit. */
function* check(value: unknown, schema: Schema, place: string, root: Schema): Generator<string> {
  const referenced = schema.$ref && root.$defs?.[schema.$ref.replace('#/$defs/', '')];
  if (referenced) yield* check(value, referenced, place, root);
  const expectation = unmetExpectation(value, schema);
  if (expectation) {
    yield `${place ? `"${place}"` : 'The content'} must ${expectation}, but is ${describe(value)}.`;
  } else if (Array.isArray(value) && schema.items) {
    for (const [index, item] of value.entries()) yield* check(item, schema.items, `${place}[${index}]`, root);
  } else if (isObject(value)) {
    yield* (schema.oneOf ? checkBranch : checkFields)(value, schema, place ? `${place}.` : '', root);
  }
}

/** Checks the fields that all kinds have together with those of the object's own kind. */
function* checkBranch(object: JsonObject, schema: Schema, prefix: string, root: Schema): Generator<string> {
  const branch = schema.oneOf?.find(({ properties }) => properties?.type?.const === object.type);
  if (!branch && object.type !== undefined) {
    yield `"${prefix}type" is ${describe(object.type)}, a type that this release does not know.`;
  }
  const fields = {
    properties: { ...schema.properties, ...branch?.properties },
    required: [...(schema.required ?? []), ...(branch?.required ?? [])],
    additionalProperties: branch && schema.unevaluatedProperties,
  };
  yield* checkFields(object, fields, prefix, root);
}

function* checkFields(object: JsonObject, schema: Schema, prefix: string, root: Schema): Generator<string> {
  const { properties = {}, additionalProperties = true } = schema;
  for (const key of Object.keys(object)) {
    const field = Object.hasOwn(properties, key) ? properties[key] : additionalProperties;
    const name = ellipsize(key, MAX_QUOTED_LENGTH);
    if (field === false) yield `Unknown key "${prefix}${name}".${suggestNearest(name, Object.keys(properties))}`;
    else if (typeof field === 'object') yield* check(object[key], field, `${prefix}${name}`, root);
  }
  for (const key of schema.required ?? []) {
    if (!Object.hasOwn(object, key)) yield `"${prefix}${key}" is missing.`;
  }
}

function unmetExpectation(value: unknown, schema: Schema): string | undefined {
  const types = [schema.type ?? []].flat();
  if (types.length > 0 && !types.some((type) => isOfType(value, type))) return `be of type ${types.join(' or ')}`;
  if ('const' in schema && value !== schema.const) return `be ${JSON.stringify(schema.const)}`;
  if (schema.enum?.includes(value) === false)
    return `be ${schema.enum.map((item) => JSON.stringify(item)).join(' or ')}`;
  if (typeof value === 'number') return outOfRange(value, schema.minimum, schema.maximum, 'be', '');
  if (Array.isArray(value)) return outOfRange(value.length, schema.minItems, schema.maxItems, 'have', ' item(s)');
  if (typeof value !== 'string') return undefined;
  if (schema.pattern && !new RegExp(schema.pattern, 'u').test(value)) return `match ${schema.pattern}`;
  return outOfRange(countCodePoints(value), schema.minLength, schema.maxLength, 'have', ' character(s)');
}

function outOfRange(
  size: number,
  min: number | undefined,
  max: number | undefined,
  verb: string,
  unit: string,
): string | undefined {
  if (size < (min ?? size)) return `${verb} at least ${min}${unit}`;
  return size > (max ?? size) ? `${verb} at most ${max}${unit}` : undefined;
}

function countCodePoints(text: string): number {
  let count = 0;
  for (const _ of text) count++;
  return count;
}

function isOfType(value: unknown, type: string): boolean {
  if (type === 'integer') return Number.isInteger(value);
  if (type === 'array') return Array.isArray(value);
  if (type === 'object') return isObject(value);
  return type === 'null' ? value === null : typeof value === type;
}

function describe(value: unknown): string {
  if (Array.isArray(value)) return `a list of ${value.length}`;
  if (isObject(value)) return 'an object';
  return typeof value === 'string' && value.length > MAX_QUOTED_LENGTH
    ? `a text of ${value.length} characters`
    : JSON.stringify(value);
}
