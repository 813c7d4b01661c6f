// What can be known of a script's values from its source alone. What a tool returned is known only by name.
import type { Token } from './tokens.ts';

/** A property of what the script's tool call with this number returned. */
export interface Field {
  readonly is: 'field';
  readonly call: number;
  readonly name: string;
}

/** A value printed as JSON, and where in it each field stands. */
export interface Json {
  readonly is: 'json';
  readonly fields: readonly { readonly path: readonly string[]; readonly field: Field }[];
}

export type Part = string | Field | Json | typeof UNKNOWN;

export interface Scope {
  readonly names: Map<string, Value>;
  readonly outer?: Scope;
}

export interface Lambda {
  readonly is: 'function';
  readonly parameters: readonly Token[];
  readonly body: readonly Token[];
  readonly isBlock: boolean;
  readonly scope: Scope;
}

export type Value =
  | string
  | number
  | boolean
  | undefined
  | Field
  | Lambda
  | typeof UNKNOWN
  | { readonly is: 'text'; readonly parts: readonly Part[] }
  | { readonly is: 'list'; readonly items: Value[] }
  | { readonly is: 'record'; readonly fields: Map<string, Value>; readonly resultOf?: number }
  | { readonly is: 'either'; readonly options: readonly Value[] }
  /** A name that the script does not declare, with the properties taken from it: `tools.apply_patch`. */
  | { readonly is: 'global'; readonly name: string };

export const UNKNOWN = { is: 'unknown' } as const;
/** Stands in a command or a path for a part that the script works out as it runs. */
export const UNKNOWN_TEXT = '$UNKNOWN';
const RESULT_FIELDS = ['output', 'exit_code', 'session_id'];

/** Told of all work, so that a script that doubles a value again and again is given up. */
export type Spend = (amount: number) => void;

export function hasKind<Kind extends Extract<Value, object>['is']>(
  value: Value,
  kind: Kind,
): value is Extract<Value, { is: Kind }> {
  return typeof value === 'object' && value.is === kind;
}

export function listOf(items: Value[]): Value {
  return { is: 'list', items };
}

export function resultOf(call: number): Value {
  const fields = new Map<string, Value>(RESULT_FIELDS.map((name) => [name, { is: 'field', call, name }]));
  return { is: 'record', fields, resultOf: call };
}

export function propertyOf(value: Value, name: string): Value {
  if (hasKind(value, 'global')) return { is: 'global', name: `${value.name}.${name}` };
  if (hasKind(value, 'list')) return name === 'length' ? value.items.length : (value.items[Number(name)] ?? UNKNOWN);
  if (!hasKind(value, 'record')) return UNKNOWN;
  return value.fields.get(name) ?? (value.resultOf === undefined ? undefined : UNKNOWN);
}

export function concatenate(values: readonly Value[], spend: Spend): Value {
  const parts = values.flatMap(partsOf);
  for (const part of parts) spend(typeof part === 'string' ? part.length + 1 : 1);
  return parts.every((part) => typeof part === 'string') ? parts.join('') : { is: 'text', parts };
}

export function partsOf(value: Value): readonly Part[] {
  if (typeof value !== 'object') return [String(value)];
  if (value.is === 'text') return value.parts;
  return [value.is === 'field' ? value : UNKNOWN];
}

export function stringify(value: Value, spend: Spend): Value {
  if (typeof value !== 'object') return concatenate([JSON.stringify(value)], spend);
  return { is: 'text', parts: [{ is: 'json', fields: fieldsIn(value, [], spend) }] };
}

function fieldsIn(value: Value, path: readonly string[], spend: Spend): Json['fields'] {
  spend(path.length + 1);
  if (hasKind(value, 'field')) return [{ path, field: value }];
  return entriesOf(value).flatMap(([key, item]) => fieldsIn(item, [...path, key], spend));
}

export function entriesOf(value: Value): [string, Value][] {
  if (hasKind(value, 'list')) return Object.entries(value.items);
  return hasKind(value, 'record') ? [...value.fields] : [];
}

/** As the JSON that a direct call of a tool would have had. */
export function toPlain(value: Value, spend: Spend): unknown {
  spend(typeof value === 'string' ? value.length + 1 : 1);
  if (typeof value !== 'object') return value;
  if (value.is === 'list') return value.items.map((item) => toPlain(item, spend));
  if (value.is === 'record') return Object.fromEntries([...value.fields].map(([key, v]) => [key, toPlain(v, spend)]));
  return partsOf(value)
    .map((part) => (typeof part === 'string' ? toPlain(part, spend) : UNKNOWN_TEXT))
    .join('');
}
