// The server's item in a YAML list. It is written as JSON, which is YAML too, so no YAML value is ever parsed.
import type { McpSetup } from '../../harnesses/contract/mcp.ts';
import { KitError } from '../../lib/errors/errors.ts';
import { asObject, type JsonObject, tryParseJson } from '../../lib/json/json.ts';
import { SERVER_NAME } from './command.ts';
import { readLinedText } from './lined-text.ts';
import type { ServerList } from './server-list.ts';

const USUAL_DASH = '  - ';
const COMMENT_OR_BLANK = /^\s*(?:#|$)/;
const OUR_NAME = new RegExp(`(?:^|[\\s{,])["']?name["']?:\\s*["']?${SERVER_NAME}["']?\\s*(?:[,}#]|$)`, 'm');
/** A file in braces, or the mark that ends a document: a line added after either would not be read. */
const NO_ROOM_AT_END = /^\uFEFF?(?:\{|\.\.\.\s)/m;

/** Lines, from `start` up to but not including `end`. */
interface Span {
  readonly start: number;
  readonly end: number;
}

interface List {
  /** The line of its key. */
  readonly heading: number;
  /** What stands before each item. */
  readonly dash: string;
  readonly items: readonly Span[];
}

export function readYamlList(file: string, { section }: McpSetup): ServerList {
  const { text, newline, endedAsBefore } = readLinedText(file);
  const lines = text.split(/(?<=\n)/).filter((line) => line !== '');
  const list = findList(file, lines, section);
  const textOf = ({ start, end }: Span): string => lines.slice(start, end).join('');
  const ours = list?.items.find((item) => OUR_NAME.test(textOf(item)));
  const replaced = ({ start, end }: Span, replacement: string): string =>
    endedAsBefore([...lines.slice(0, start), replacement, ...lines.slice(end)].join(''));

  return {
    entry: ours && entryIn(textOf(ours)),
    lacks: list ? 'entry' : 'section',
    withEntry(entry) {
      const item = `${list?.dash ?? USUAL_DASH}${JSON.stringify({ name: SERVER_NAME, ...entry })}${newline}`;
      if (!list) return endedAsBefore(`${text}${section}:${newline}${item}`);
      if (ours) return replaced(ours, item);
      const heading = { start: list.heading, end: list.heading + 1 };
      return replaced(heading, textOf(heading).replace(/:\s*\[\s*\]/, ':') + item);
    },
    withoutEntry(added) {
      if (!list || !ours) return endedAsBefore(text);
      if (list.items.length > 1) return replaced(ours, '');
      // A key with nothing under it is no list.
      const heading = added === 'entry' ? lines[list.heading]?.replace(':', ': []') : '';
      const comments = textOf({ start: list.heading + 1, end: ours.start });
      return replaced({ start: list.heading, end: ours.end }, heading + comments);
    },
  };
}

function findList(file: string, lines: readonly string[], section: string): List | undefined {
  const key = new RegExp(`^\\uFEFF?["']?${section}["']?\\s*:(?:\\s*\\[\\s*\\])?`);
  const heading = lines.findIndex((line) => key.test(line));
  const unsafe = (): KitError => {
    const cure = `Write "${section}:" on a line of its own, with one "- " item below it for each server.`;
    return new KitError('invalid_input', `${file} is in a form that cannot be edited safely. ${cure}`);
  };
  if (NO_ROOM_AT_END.test(lines.join(''))) throw unsafe();
  if (heading < 0) return undefined;
  if (!COMMENT_OR_BLANK.test(lines[heading]?.replace(key, '') ?? '')) throw unsafe();

  let dash: string | undefined;
  const items: { start: number; end: number }[] = [];
  for (const [index, line] of lines.entries()) {
    if (index <= heading || COMMENT_OR_BLANK.test(line)) continue;
    if (!/^(?:\s|-\s)/.test(line)) break;
    dash ??= /^ *-(?=\s)/.exec(line)?.[0];
    if (dash === undefined) throw unsafe();
    const last = items.at(-1);
    if (last && !line.startsWith(dash)) last.end = index + 1;
    else items.push({ start: index, end: index + 1 });
  }
  return { heading, dash: dash === undefined ? USUAL_DASH : `${dash} `, items };
}

/** An item that is not JSON was written by somebody else, and reads as one that starts nothing of ours. */
function entryIn(item: string): JsonObject {
  const { name: _, ...entry } = asObject(tryParseJson(item.replace('-', '')));
  return entry;
}
