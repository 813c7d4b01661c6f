import { readFileSync } from 'node:fs';
import { unlessMissing } from '../../lib/errors/errors.ts';
import { asString, tryParseJson } from '../../lib/json/json.ts';
import { decodeText } from '../../lib/text/encoding.ts';

/** A top-level key, the rest of its line, and the indented or empty lines below it. */
const FIELD = /^(\w+):[ \t]*(.*)((?:\n(?:[ \t].*)?$)*)/gm;

/** The fields of a `workspace.yaml`, which is one flat map of scalars, each folded onto one line. */
export function readWorkspace(file: string): Readonly<Record<string, string | undefined>> {
  const bytes = unlessMissing(() => readFileSync(file));
  const fields = bytes ? decodeText(bytes).replace(/\r\n?/g, '\n').matchAll(FIELD) : [];
  return Object.fromEntries(Array.from(fields, ([, key, first = '', rest = '']) => [key, scalar(first, rest)]));
}

function scalar(firstLine: string, furtherLines: string): string | undefined {
  const isBlock = /^[|>][-+\d]*\s*$/.test(firstLine);
  const lines = `${isBlock ? '' : firstLine}${furtherLines}`.split('\n').map((line) => line.trim());
  const text = lines.filter(Boolean).join(' ');
  if (isBlock) return asString(text);
  if (/^'.*'$/.test(text)) return asString(text.slice(1, -1).replaceAll("''", "'"));
  if (/^".*"$/.test(text)) return asString(tryParseJson(text) ?? text.slice(1, -1));
  return text === 'null' || text === '~' ? undefined : asString(text);
}
