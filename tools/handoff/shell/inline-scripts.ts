// Files that a script written into the command line changes, as in `python3 - <<EOF`. The script is only searched.
import type { SimpleCommand } from '../../lib/shell/syntax.ts';
import { fedText } from '../../lib/shell/unwrap.ts';
import { programName } from '../../lib/shell/words.ts';

const INTERPRETER = /^(?:python[\d.]*|node|bun|ruby|perl)$/;
const MAX_WRITES = 20;
/** Each has the expression that names the file as its first group. */
const WRITES = [
  /\b(?:(?:write|append)File(?:Sync)?|File\.write|Bun\.write)\(([^,\n]{1,200})/g,
  /\bopen\(([^,()\n]{1,200}), *['"][wa]/g,
  /(?<![\w.])((?:\w{1,40}\.)?Path\([^()\n]{1,200}\)|\w{1,80})\.write_(?:text|bytes)\(/g,
];
const WRITES_AT_ALL = /\.write_(?:text|bytes)\(/;
const LITERAL_PATH = /^\s*(?:(?:\w+\.)?Path\()?r?['"]([^'"]+)['"]\)?;?\s*$/;

/** `.` stands for a file whose name the script works out. */
export function filesWrittenInline(command: SimpleCommand): string[] {
  if (!INTERPRETER.test(programName(command))) return [];
  const script = [...command.words.slice(1), fedText(command.redirects)].map((word) => word?.text).join('\n');
  const expressions = WRITES.flatMap((write) =>
    Array.from(script.matchAll(write), ([, expression = '']) => expression),
  );
  if (expressions.length > MAX_WRITES) return ['.'];
  if (expressions.length === 0) return WRITES_AT_ALL.test(script) ? ['.'] : [];
  return [...new Set(expressions.flatMap((expression) => pathsIn(expression.trim(), script)))];
}

function pathsIn(expression: string, script: string): string[] {
  const values = /^\w+$/.test(expression) ? valuesOf(expression, script) : [expression];
  return (values.length > 0 ? values : ['']).map((value) => LITERAL_PATH.exec(value)?.[1] ?? '.');
}

function valuesOf(variable: string, script: string): string[] {
  const assignments = script.matchAll(new RegExp(String.raw`\b${variable} ?= ?([^\n;]{1,200})`, 'g'));
  return Array.from(assignments, ([, value = '']) => value).slice(0, MAX_WRITES);
}
