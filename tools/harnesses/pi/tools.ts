import { asObject, asObjects, asString, type JsonObject } from '../../lib/json.ts';
import { textOf } from '../../transcript/fields.ts';
import type { Turn } from '../../transcript/turn.ts';
import { follower } from './follower.ts';

const SHELL_TOOLS = new Set(['bash', 'powershell']);
const EXIT_LINE = /(?:^|\n)Command exited with code (\d+)\s*$/;

export function callTurn({ id, name, arguments: given }: JsonObject): Turn {
  const tool = asString(name) ?? 'unknown';
  const input = asObject(given);
  return follower.call({ kind: 'call', tool, callId: asString(id), text: JSON.stringify(input) }, input);
}

/** The result, and before it the calls that the tool itself made, as a script in code mode does. */
export function resultTurns({ toolCallId, toolName, content, isError, nestedCalls }: JsonObject): Turn[] {
  const nested = asObjects(asObject(nestedCalls).calls).flatMap((call) => {
    if (call.status === 'unfinished') return callTurn(call);
    return [callTurn(call), resultTurn(call.id, call.name, textOf(call.error), call.status !== 'ok')];
  });
  return [...nested, resultTurn(toolCallId, toolName, textOf(content), isError === true)];
}

function resultTurn(callId: unknown, tool: unknown, text: string, failed: boolean): Turn {
  const exitCode = SHELL_TOOLS.has(asString(tool) ?? '') ? exitCodeOf(text, failed) : undefined;
  return { kind: 'result', callId: asString(callId), text, failed: failed || undefined, exitCode };
}

/** Success is stored without a number. A command that was blocked, aborted or timed out has none. */
function exitCodeOf(text: string, failed: boolean): number | undefined {
  if (!failed) return 0;
  const code = EXIT_LINE.exec(text)?.[1];
  return code === undefined ? undefined : Number(code);
}
