// The server's table in a TOML file. Only its own lines are ever added, changed or taken away.
import { isDeepStrictEqual } from 'node:util';
import type { McpSetup } from '../../../harnesses/contract/mcp.ts';
import { KitError } from '../../../lib/errors/errors.ts';
import { asObject, isObject, type JsonObject } from '../../../lib/json/json.ts';
import { SERVER_NAME } from '../command.ts';
import { readLinedText } from '../lined-text.ts';
import type { ServerList } from '../server-list.ts';
import { readStatements, type Statement } from './statements.ts';

interface Source {
  readonly file: string;
  readonly section: string;
  /** Its last line is ended, even where that of the file is not. */
  readonly text: string;
  readonly newline: string;
}

export function readTomlList(file: string, { section }: McpSetup): ServerList {
  const { exists, endedAsBefore, ...lined } = readLinedText(file);
  const source = { file, section, ...lined };
  const present = entryIn(ourStatements(source));
  return {
    entry: present,
    lacks: exists ? 'entry' : 'file',
    withEntry(entry) {
      const changed = Object.entries(entry).filter(([key, value]) => !isDeepStrictEqual(value, present?.[key]));
      let text = present ? source.text : withHeader(source);
      for (const [key, value] of changed) text = withKey({ ...source, text }, key, value);
      return endedAsBefore(text);
    },
    withoutEntry(added) {
      const text = without(source.text, ourStatements(source));
      return added === 'file' && text.trim() === '' ? undefined : endedAsBefore(text);
    },
  };
}

function ourStatements({ file, section, text }: Source): Statement[] {
  const statements = readStatements(text, file).filter(({ path }) => path[0] === section);
  // TOML lets nothing be added to a table in braces.
  if (statements.some(({ kind, path }) => path.length === 1 && kind !== 'table')) {
    const cure = `Write each server as a table of its own, [${section}.NAME].`;
    throw new KitError('invalid_input', `${file}: "${section}" is in a form that cannot be edited safely. ${cure}`);
  }
  return statements.filter(({ path }) => path[1] === SERVER_NAME);
}

/** Without the tables inside it, which are never ours to change. */
function entryIn(statements: readonly Statement[]): JsonObject | undefined {
  if (statements.length === 0) return undefined;
  const inBraces = statements.find(({ path, value }) => path.length === 2 && value);
  if (inBraces) return asObject(inBraces.value?.data);
  const own = statements.filter(({ path, value }) => path.length === 3 && value);
  return Object.fromEntries(own.map(({ path, value }) => [path[2], value?.data]));
}

function withHeader({ section, text, newline }: Source): string {
  return `${text}${text === '' ? '' : newline}[${section}.${SERVER_NAME}]${newline}`;
}

function withKey(source: Source, key: string, value: unknown): string {
  const { file, section, text, newline } = source;
  const statements = ourStatements(source);
  const present = statements.find(({ path }) => path.length === 3 && path[2] === key)?.value;
  if (present) return text.slice(0, present.start) + print(value) + text.slice(present.end);

  const header = statements.findIndex(({ kind, path }) => kind === 'table' && path.length === 2);
  if (header < 0) {
    const cure = `Write it as a table of its own, [${section}.${SERVER_NAME}].`;
    throw new KitError('invalid_input', `${file}: "${SERVER_NAME}" is in a form that cannot be edited safely. ${cure}`);
  }
  const next = statements.findIndex(({ kind }, index) => index > header && kind !== 'assignment');
  const end = statements.at(next < 0 ? -1 : next - 1)?.end;
  return `${text.slice(0, end)}${key} = ${print(value)}${newline}${text.slice(end)}`;
}

/** A header takes along the blank line that set it apart. Lines of comment stay. */
function without(text: string, statements: readonly Statement[]): string {
  const kept = statements.map(({ kind, start }, index) => {
    const before = text.slice(statements[index - 1]?.end ?? 0, start);
    return kind === 'assignment' ? before : before.replace(/(?<=^|\n)\r?\n$/, '');
  });
  return kept.join('') + text.slice(statements.at(-1)?.end ?? 0);
}

/** A string of JSON is one of TOML too, but for the character DEL. */
function print(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(print).join(', ')}]`;
  if (!isObject(value)) return JSON.stringify(String(value)).replaceAll('\x7f', '\\u007f');
  const assignments = Object.entries(value).map(([key, item]) => `${print(key)} = ${print(item)}`);
  return `{ ${assignments.join(', ')} }`;
}
