// Readings of fields that most formats have in some form.
import { asArray, asObject, asObjects, asString, isObject } from '../lib/json/json.ts';
import type { Todo, TodoStatus } from './turn.ts';

export const IMAGE_PLACEHOLDER = '[image]';

const ISO_UTC = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z$/;
const ISO_WITHOUT_ZONE = /^\d{4}-\d\d-\d\d[T ][\d:.]+$/;

/** ISO 8601 in UTC, from an ISO time or from an epoch in seconds, milli-, micro- or nanoseconds. */
export function asTime(value: unknown): string | undefined {
  if (typeof value === 'string' && ISO_UTC.test(value)) return value;
  const time = new Date(epochMilliseconds(value));
  return Number.isNaN(time.getTime()) ? undefined : time.toISOString();
}

function epochMilliseconds(value: unknown): number {
  if (typeof value === 'string' && !/^\d+(?:\.\d+)?$/.test(value)) {
    // A time with no zone is taken as UTC, so that a file reads the same on every machine.
    if (ISO_WITHOUT_ZONE.test(value)) return Date.parse(`${value.replace(' ', 'T')}Z`);
    return /^\d{4}-/.test(value) ? Date.parse(value) : Number.NaN;
  }
  let epoch = typeof value === 'number' || typeof value === 'string' ? Number(value) : Number.NaN;
  if (epoch < 1e11) return epoch * 1000;
  while (epoch >= 1e14 && Number.isFinite(epoch)) epoch /= 1000;
  return epoch;
}

/** A string, or the text of a list of parts. Images become a placeholder, and other parts are passed over. */
export function textOf(content: unknown): string {
  if (typeof content === 'string') return content;
  const parts = isObject(content) ? [content] : asArray(content);
  return parts.flatMap((part) => textOfPart(part) ?? []).join('\n');
}

function textOfPart(part: unknown): string | undefined {
  if (typeof part === 'string') return part;
  const { type, text, inlineData } = asObject(part);
  if (inlineData !== undefined || /image/i.test(asString(type) ?? '')) return IMAGE_PLACEHOLDER;
  return type === 'document' ? '[document]' : asString(text);
}

/** A whole todo list, whichever of the usual names its items give their text. Cancelled items are left out. */
export function asTodos(value: unknown): Todo[] | undefined {
  if (!Array.isArray(value)) return undefined;
  return asObjects(value).flatMap((item) => {
    const text = asString(item.text ?? item.content ?? item.step ?? item.description ?? item.title);
    const status = asTodoStatus(item.status ?? (item.completed === true ? 'completed' : 'pending'));
    return text === undefined || status === 'deleted' ? [] : [{ text, status }];
  });
}

/** A status that is not known counts as open. */
export function asTodoStatus(value: unknown): TodoStatus | 'deleted' {
  const status = asString(value)?.trim() ?? '';
  if (/^(?:completed?|done)$/i.test(status)) return 'completed';
  if (/^(?:deleted|cancell?ed)$/i.test(status)) return 'deleted';
  return /^in[\s_-]?progress$/i.test(status) ? 'in_progress' : 'pending';
}

/** `HEAD` is what git calls having no branch. */
export function asBranch(value: unknown): string | undefined {
  return value === 'HEAD' ? undefined : asString(value);
}

/** The text of an `answer` turn. */
export function questionAndAnswer(question: string, answer: string): string {
  return `Asked: ${question}\nAnswered: ${answer}`;
}
