// A script's output is all that it printed, joined. Its own labels show where each tool's part begins and ends.
import { isObject, tryParseJson } from '../../../lib/json/json.ts';
import type { Print } from './findings.ts';
import { type Field, type Json, type Part, UNKNOWN } from './values.ts';

const MAX_PARTS = 400;
const MAX_LABEL_LENGTH = 1000;
/** Where there is no number, a script prints `undefined` or a word of its own. */
const NUMBER = '(-?\\d{1,10}|[a-z]{0,12})';

/** Text of the script's own, with the numbers in it, such as `exit ${r.exit_code}`. */
type Label = (string | Field)[];

/** What lies between two labels. */
interface Stretch {
  readonly before: Label;
  readonly contents: Exclude<Part, string>[];
  /** Lines that the script may have printed at its end. */
  readonly trailers: Label[];
}

/** Plain JSON. The last stretch holds nothing: it only has the closing label. */
export type Layout = readonly Stretch[];

export interface Printed {
  /** For each call by its number, the fields of its result that were printed. A field that it lacked is `null`. */
  readonly results: Map<number, Record<string, unknown>>;
  /** Output that cannot be given to one call. */
  readonly mixed: string[];
}

export function layoutOf(prints: readonly Print[]): Layout {
  const stretches: Stretch[] = [];
  let label: Label = [];
  const add = (part: Part): void => {
    const last = stretches.at(-1);
    if (isInLabel(part)) label.push(part);
    else if (last && isBlank(label)) last.contents.push(part);
    else stretches.push({ before: label, contents: [part], trailers: [] });
    if (!isInLabel(part)) label = [];
  };
  if (prints.flatMap(({ parts }) => parts).length > MAX_PARTS) return layoutOf([{ parts: [], isConditional: true }]);
  for (const [index, { parts, isConditional }] of prints.entries()) {
    const last = stretches.at(-1);
    if (!isConditional) for (const part of index > 0 ? ['\n', ...parts] : parts) add(part);
    else if (last && isBlank(label) && parts.every(isInLabel)) last.trailers.push([...parts]);
    else add(UNKNOWN);
  }
  return [...stretches, { before: label, contents: [], trailers: [] }];
}

/** Whether the output of this call can be told from the rest. */
export function setsApart(layout: Layout, call: number): boolean {
  return layout.some(({ contents }) => {
    const plain = contents.filter(({ is }) => is !== 'json');
    const inJson = contents.flatMap((part) => (part.is === 'json' ? part.fields.map(({ field }) => field) : []));
    return [...(plain.length === 1 ? plain : []), ...inJson].some((part) => part.is === 'field' && part.call === call);
  });
}

export function readPrinted(layout: Layout, output: string): Printed {
  const printed: Printed = { results: new Map(), mixed: [] };
  const labels = locateLabels(layout, output);
  for (const [index, stretch] of layout.entries()) {
    const [start, end] = [labels[index], labels[index + 1]];
    if (start) noteNumbers(printed, stretch.before, start);
    if (start && end) readStretch(printed, stretch, output.slice(start.index + start[0].length, end.index));
  }
  return printed;
}

/** A label that occurs more or less often than the script printed it was echoed or cut, and marks nothing. */
function locateLabels(layout: Layout, output: string): (RegExpExecArray | undefined)[] {
  const patterns = layout.map(({ before }, index) => {
    const isLast = index === layout.length - 1;
    return `${index === 0 ? '^' : ''}${patternOf(before)}${isLast ? '\\n?$' : ''}`;
  });
  return patterns.map((pattern, index) => {
    const places = [...patterns.keys()].filter((other) => patterns[other] === pattern);
    const found = [...output.matchAll(new RegExp(pattern, 'g'))];
    const isAtAnEnd = index === 0 || index === patterns.length - 1;
    // With nothing before it, the end is found on both sides of a closing newline.
    if (isAtAnEnd) return isBlank(layout[index]?.before ?? []) ? found.at(-1) : found[0];
    return found.length === places.length ? found[places.indexOf(index)] : undefined;
  });
}

function readStretch(printed: Printed, { contents, trailers }: Stretch, whole: string): void {
  let text = whole;
  for (const trailer of [...trailers].reverse()) {
    const match = new RegExp(`(?:^|\\n)${patternOf(trailer)}$`).exec(text);
    noteNumbers(printed, trailer, match ?? []);
    text = text.slice(0, match?.index);
  }
  const parts = [...contents];
  // JSON starts at the start of a line, and its further lines are indented or close it.
  for (let [first] = parts; first?.is === 'json'; [first] = parts) {
    const end = /\n(?![ }\]])/.exec(text)?.index ?? text.length;
    noteJson(printed, first, text.slice(0, end));
    text = text.slice(end + 1);
    parts.shift();
  }
  for (let last = parts.at(-1); last?.is === 'json'; last = parts.at(-1)) {
    const start = Math.max(0, text.lastIndexOf('\n{'), text.lastIndexOf('\n['));
    noteJson(printed, last, text.slice(start));
    text = text.slice(0, start);
    parts.pop();
  }
  if (parts.length === 1 && parts[0]?.is === 'field') note(printed, parts[0], text);
  else if (parts.length > 0) printed.mixed.push(text);
}

function noteJson(printed: Printed, { fields }: Json, text: string): void {
  // A long output is cut in the middle, which may break its string but leaves the fields before it.
  const whole = tryParseJson(text) ?? tryParseJson(`${text.slice(0, text.indexOf(',"output":'))}}`);
  if (whole === undefined) return;
  for (const { path, field } of fields) {
    const child = (parent: unknown, key: string): unknown =>
      Array.isArray(parent) ? parent[Number(key)] : isObject(parent) ? parent[key] : undefined;
    note(printed, field, path.reduce(child, whole) ?? null);
  }
}

function noteNumbers(printed: Printed, label: Label, [, ...numbers]: readonly string[]): void {
  const fields = label.filter((part) => typeof part !== 'string');
  for (const [index, field] of fields.entries()) {
    const number = numbers[index];
    // A line that was not printed says that there was no session, but nothing about an exit code.
    if (number !== undefined || field.name === 'session_id')
      note(printed, field, /\d/.test(number ?? '') ? Number(number) : null);
  }
}

function note({ results }: Printed, { call, name }: Field, value: unknown): void {
  results.set(call, { ...results.get(call), [name]: value });
}

function patternOf(label: Label): string {
  const escaped = (text: string): string => text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');
  const pattern = label.map((part) => (typeof part === 'string' ? escaped(part) : NUMBER)).join('');
  // Numbers side by side could be split in very many ways.
  return pattern.length > MAX_LABEL_LENGTH || /\)[\w-]*\(-\?/.test(pattern) ? '(?!)' : pattern;
}

function isInLabel(part: Part): part is string | Field {
  return typeof part === 'string' || (part.is === 'field' && part.name !== 'output');
}

function isBlank(label: Label): boolean {
  return label.every((part) => typeof part === 'string' && part.trim() === '');
}
