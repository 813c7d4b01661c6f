// Narrowing for other programs' JSON, whose shape drifts: a value of the wrong type reads as absent.
import { exceededJsonLimit } from './limits.ts';

export type JsonObject = Readonly<Record<string, unknown>>;

const NO_FIELDS: JsonObject = Object.freeze({});

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function asObject(value: unknown): JsonObject {
  return isObject(value) ? value : NO_FIELDS;
}

export function asArray(value: unknown): readonly unknown[] {
  return Array.isArray(value) ? value : [];
}

export function asObjects(value: unknown): JsonObject[] {
  return asArray(value).filter(isObject);
}

/** The empty string reads as absent too, so that `??` moves on to the next candidate. */
export function asString(value: unknown): string | undefined {
  return typeof value === 'string' && value !== '' ? value : undefined;
}

/** For a name, an id or a code that some write as text and some as a number. */
export function asLabel(value: unknown): string | undefined {
  return typeof value === 'number' ? String(value) : asString(value);
}

export function asStrings(value: unknown): string[] {
  return asArray(value).filter((item) => typeof item === 'string');
}

export function asInteger(value: unknown): number | undefined {
  return typeof value === 'number' && Number.isSafeInteger(value) ? value : undefined;
}

/** `undefined` where the text is not JSON, or is over the limits of nesting and values. */
export function tryParseJson(text: string): unknown {
  if (exceededJsonLimit(text)) return undefined;
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
