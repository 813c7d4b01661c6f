// Changing a JSON text in place. Printing the parsed value anew would reflow its lists, reorder keys that are numbers,
// round large ones, and drop its comments.
import { isDeepStrictEqual } from 'node:util';
import { KitError } from '../../lib/errors/errors.ts';
import { blankComments, commentsIn } from '../../lib/json/comments.ts';
import { isObject, type JsonObject } from '../../lib/json/json.ts';
import { type JsonItem, type JsonNode, parseWithSpans, type Span } from './json-spans.ts';

const USUAL_INDENT = '  ';

interface Source {
  readonly text: string;
  readonly newline: string;
  /** One level. */
  readonly indent: string;
  /** The whole text is on one line, and is to stay so. */
  readonly isCompact: boolean;
}

/** The text with this value, in which all that has not changed stands as it stood. */
export function rewriteJson(original: string, wanted: unknown): string {
  const layout = {
    newline: original.includes('\r\n') ? '\r\n' : '\n',
    indent: /^[ \t]+(?=")/m.exec(blankComments(original))?.[0] ?? USUAL_INDENT,
    isCompact: original.includes('"') && !original.trim().includes('\n'),
  };
  for (let text = original; ; ) {
    const root = parseWithSpans(text);
    if (isDeepStrictEqual(root.value, wanted)) return text;
    text = withOneChange({ ...layout, text }, root, wanted);
  }
}

function withOneChange(source: Source, node: JsonNode, wanted: unknown): string {
  if (isObject(node.value) && isObject(wanted)) return withOneKeyChanged(source, node, wanted);
  if (Array.isArray(node.value) && Array.isArray(wanted)) return withOneItemChanged(source, node, wanted);
  return replace(source.text, node, commentsOf(source, node) + print(wanted));
}

function withOneKeyChanged(source: Source, object: JsonNode, wanted: JsonObject): string {
  const surplus = object.items.find(({ key = '' }) => !Object.hasOwn(wanted, key));
  if (surplus) return without(source, object, surplus);
  for (const [key, value] of Object.entries(wanted)) {
    // If a key is given twice, the last counts.
    const item = object.items.findLast((candidate) => candidate.key === key);
    if (!item) return withAppended(source, object, { [key]: value });
    if (!isDeepStrictEqual(item.node.value, value)) return withOneChange(source, item.node, value);
  }
  throw new Error('The object does not differ.');
}

function withOneItemChanged(source: Source, list: JsonNode, wanted: readonly unknown[]): string {
  const index = list.items.findIndex(({ node }, at) => !isDeepStrictEqual(node.value, wanted[at]));
  const item = list.items[index];
  if (!item) return withAppended(source, list, [wanted[list.items.length]]);
  if (list.items.length > wanted.length) return without(source, list, item);
  return withOneChange(source, item.node, wanted[index]);
}

/** `addition` is a container of the same kind, with the one item to add. */
function withAppended(source: Source, container: JsonNode, addition: object): string {
  const { text, newline, indent } = source;
  const last = container.items.at(-1);
  const closing = container.end - 1;
  const blank = blankBefore(text, closing);
  const staysOnOneLine = last ? !text.slice(container.start, closing).includes('\n') : source.isCompact;
  const margin = newline + marginAt(text, container.start);
  const printed = staysOnOneLine ? print(addition) : print(addition, indent).replaceAll('\n', margin);
  const inside = printed.slice(1, -1);
  if (!last) return replace(text, blank, inside);
  if (last.comma !== undefined) return insert(text, blank.start, `${inside.trimEnd()},`);
  return insert(insert(text, blank.start, inside.trimEnd()), last.node.end, ',');
}

function without(source: Source, container: JsonNode, item: JsonItem): string {
  const { text } = source;
  const interior = { start: container.start + 1, end: container.end - 1 };
  if (container.items.length === 1 && commentsOf(source, interior) === '') return replace(text, interior, '');
  const own = { start: item.start, end: item.comma === undefined ? item.node.end : item.comma + 1 };
  const comments = commentsOf(source, own);
  // Were its line break taken too, what shares the item's last line could end up in a comment above.
  const keepsItsLine = comments !== '' || (followsComment(text, own.start) && !endsLine(text, own.end));
  const start = keepsItsLine ? own.start : blankBefore(text, own.start).start;
  const shortened = replace(text, { start, end: own.end }, comments);
  const lastComma = item.comma === undefined ? container.items.at(-2)?.comma : undefined;
  return lastComma === undefined ? shortened : replace(shortened, { start: lastComma, end: lastComma + 1 }, '');
}

/** The comments in a stretch that is to go, each on a line of its own. They are the user's, so they stay. */
function commentsOf({ text, newline }: Source, { start, end }: Span): string {
  const comments = commentsIn(text.slice(start, end));
  return comments.map((comment) => comment + newline + marginAt(text, start)).join('');
}

function followsComment(text: string, position: number): boolean {
  return blankBefore(blankComments(text), position).start < blankBefore(text, position).start;
}

function endsLine(text: string, position: number): boolean {
  return /^[ \t]*\r?\n/.test(text.slice(position));
}

/** A value that reads back as another, such as `undefined` or `Infinity`, would be changed again for ever. */
function print(value: unknown, indent?: string): string {
  const printed = JSON.stringify(value, undefined, indent);
  if (printed === undefined || !isDeepStrictEqual(JSON.parse(printed), value)) {
    throw new KitError('invalid_input', 'The settings hold a value that JSON cannot express.');
  }
  return printed;
}

function blankBefore(text: string, end: number): Span {
  return { start: text.slice(0, end).trimEnd().length, end };
}

function marginAt(text: string, position: number): string {
  const line = text.slice(text.lastIndexOf('\n', position) + 1, position);
  return line.slice(0, line.length - line.trimStart().length);
}

function insert(text: string, position: number, addition: string): string {
  return replace(text, { start: position, end: position }, addition);
}

function replace(text: string, { start, end }: Span, replacement: string): string {
  return text.slice(0, start) + replacement + text.slice(end);
}
