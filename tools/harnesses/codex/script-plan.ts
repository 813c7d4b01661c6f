// In code mode the model writes JavaScript, and its plan is recorded nowhere else. The script is read, never run.
import { tryParseJson } from '../../lib/json.ts';
import { asTodos } from '../../transcript/fields.ts';
import type { Todo } from '../../transcript/turn.ts';

const TOKEN = /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`(?:\\.|[^`\\])*`|\/\/.*|[\w$]+|[{}[\]:]/g;
const MAX_SCRIPT_LENGTH = 200_000;

/** The last literal list of `{step, status}` in a script that calls `update_plan`. */
export function planInScript(script: string): Todo[] | undefined {
  if (!script.includes('update_plan') || script.length > MAX_SCRIPT_LENGTH) return undefined;
  const tokens = script.match(TOKEN) ?? [];
  if (!tokens.some((token) => unquote(token) === 'update_plan')) return undefined;
  let plan: Record<string, string>[] | undefined;
  let list: Record<string, string>[] = [];
  let fields: Record<string, string> = {};
  for (const [index, token] of tokens.entries()) {
    const value = tokens[index + 1] ?? '';
    if (token === '[') list = [];
    else if (token === '{') fields = {};
    else if (token === ':' && /^["'`]/.test(value)) fields[unquote(tokens[index - 1] ?? '')] = unquote(value);
    else if (token === '}' && fields.step !== undefined && !list.includes(fields)) list.push(fields);
    else if (token === ']' && list.length > 0) [plan, fields] = [[...list], {}];
  }
  return asTodos(plan);
}

function unquote(token: string): string {
  if (!/^["'`]/.test(token)) return token;
  const body = token.slice(1, -1);
  const asJson = body.replace(
    /\\(['`$])|\\.|["\n]/g,
    (found, plain?: string) => plain ?? (found.length === 1 ? JSON.stringify(found).slice(1, -1) : found),
  );
  return String(tryParseJson(`"${asJson}"`) ?? body);
}
