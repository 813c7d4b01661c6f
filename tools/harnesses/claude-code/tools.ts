import { asLabel, asObject, asString, type JsonObject } from '../../lib/json/json.ts';
import { textOf } from '../../transcript/fields.ts';
import type { Turn } from '../../transcript/turn.ts';
import { answersInResult } from './answers.ts';
import type { ClaudeCodeFollower } from './follower.ts';
import { SHELL_TOOLS } from './intent.ts';
import { withExitCode } from './shell-result.ts';

const CHANGES_FOLDER = /^(?:cd|Set-Location|Push-Location) /i;

/** `shellFolder` is where earlier commands have left the shell. A command's own `cd` may already be counted in it. */
export function callTurn(
  block: JsonObject,
  shellFolder: unknown,
  ts: string | undefined,
  follower: ClaudeCodeFollower,
): Turn {
  const tool = asString(block.name) ?? 'unknown';
  const input = asObject(block.input);
  const startsThere = SHELL_TOOLS.has(tool) && !CHANGES_FOLDER.test(asString(input.command) ?? '');
  const folder = startsThere ? asString(shellFolder) : undefined;
  return follower.call(
    { kind: 'call', ts, tool, callId: asString(block.id), text: JSON.stringify(input), folder },
    input,
  );
}

/** The result, and after it what it carries: a background command's output, or words of the user. */
export function resultTurns(
  block: JsonObject,
  row: JsonObject,
  ts: string | undefined,
  follower: ClaudeCodeFollower,
): Turn[] {
  const callId = asString(block.tool_use_id);
  const tool = follower.toolOf(callId);
  const text = textOf(block.content);
  const detail = asObject(row.toolUseResult);
  const failed = block.is_error === true;
  const todoChange =
    tool === 'TaskCreate' ? { id: asLabel(asObject(detail.task).id) ?? /#(\w+)/.exec(text)?.[1] } : undefined;
  const result: Turn = {
    kind: 'result',
    ts,
    callId,
    text,
    failed: failed || undefined,
    exitCode: undefined,
    todoChange,
  };
  const turns = follower.result(SHELL_TOOLS.has(tool ?? '') ? withExitCode(result, detail) : result, detail);
  const answers = answersInResult(result, tool, detail);
  if (turns.length === 1 && answers.length === 0) return turns;
  return [...turns, ...answers].map((turn) => ({ ...turn, ts }));
}
