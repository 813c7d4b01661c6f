import { asObject, asObjects, asString, type JsonObject } from '../../../lib/json/json.ts';
import { textOf } from '../../../transcript/fields.ts';
import type { Turn } from '../../../transcript/turn.ts';
import { answersIn } from './answers.ts';
import type { PiFollower } from './follower.ts';

const SHELL_TOOLS = new Set(['bash', 'powershell']);
const EXIT_LINE = /(?:^|\n)Command exited with code (\d+)\s*$/;

export function callTurn({ id, name, arguments: given }: JsonObject, follower: PiFollower): Turn {
  const tool = asString(name) ?? 'unknown';
  const input = asObject(given);
  return follower.call({ kind: 'call', tool, callId: asString(id), text: JSON.stringify(input) }, input);
}

/** The result. Before it come the calls that the tool itself made, as in code mode, and after it the user's answers. */
export function resultTurns(message: JsonObject, follower: PiFollower): Turn[] {
  const { toolCallId, toolName, content, isError, nestedCalls, details } = message;
  const nested = asObjects(asObject(nestedCalls).calls).flatMap((call) => {
    const started = callTurn(call, follower);
    if (call.status === 'unfinished') return started;
    return [started, ...follower.result(resultTurn(call.id, call.name, textOf(call.error), call.status !== 'ok'))];
  });
  const result = resultTurn(toolCallId, toolName, textOf(content), isError === true);
  const questions = follower.questionsOf(result.callId);
  const answers = questions && !result.failed ? answersIn(result.text, asObject(details), questions) : [];
  return [...nested, ...follower.result(result), ...answers];
}

function resultTurn(callId: unknown, tool: unknown, text: string, failed: boolean): Turn {
  const exitCode = SHELL_TOOLS.has(asString(tool) ?? '') ? exitCodeOf(text, failed) : undefined;
  return { kind: 'result', callId: asString(callId), text, failed: failed || undefined, exitCode };
}

/** Success is stored without an exit code. A command that was blocked, aborted or timed out has none. */
function exitCodeOf(text: string, failed: boolean): number | undefined {
  if (!failed) return 0;
  const code = EXIT_LINE.exec(text)?.[1];
  return code === undefined ? undefined : Number(code);
}
