import { asLabel, asObject, asString, asStrings, type JsonObject } from '../../lib/json.ts';
import { questionAndAnswer, textOf } from '../../transcript/fields.ts';
import type { Turn } from '../../transcript/turn.ts';
import type { ClaudeCodeFollower } from './follower.ts';
import { SHELL_TOOLS } from './intent.ts';
import { withExitCode } from './shell-result.ts';

const REFUSAL = /^(?:The user doesn't want to (?:proceed|take this action)|Permission for this tool use was denied)/;
const REFUSAL_FEEDBACK =
  /(?:the user said|The user provided the following reason for the rejection):\s*([\s\S]*?)(?:\n\nNote: The user's next message[\s\S]*)?$/;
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
  const result: Turn = { kind: 'result', ts, callId, text, failed: failed || undefined, todoChange };
  const turns = follower.result(SHELL_TOOLS.has(tool ?? '') ? withExitCode(result, detail) : result, detail);
  const answers = failed ? feedbackOnRefusal(text, tool) : answersToQuestions(text, detail, tool);
  if (turns.length === 1 && answers.length === 0) return turns;
  return [...turns, ...answers.map((answer): Turn => ({ kind: 'answer', text: answer }))].map((turn) => ({
    ...turn,
    ts,
  }));
}

function feedbackOnRefusal(text: string, tool: string | undefined): string[] {
  const feedback = REFUSAL.test(text) ? REFUSAL_FEEDBACK.exec(text)?.[1]?.trim() : undefined;
  return feedback ? [questionAndAnswer(`permission for ${tool ?? 'a tool call'} (refused)`, feedback)] : [];
}

function answersToQuestions(text: string, detail: JsonObject, tool: string | undefined): string[] {
  if (tool !== 'AskUserQuestion') return [];
  const annotations = asObject(detail.annotations);
  const recorded = Object.entries(asObject(detail.answers)).map(([question, choice]) => {
    const notes = asString(asObject(annotations[question]).notes);
    return questionAndAnswer(question, asStrings([choice, notes].flat()).join(', '));
  });
  if (recorded.length > 0) return recorded;
  const quoted = text.matchAll(/"([^"]{1,2000})"="([^"]{0,2000})"/g);
  return Array.from(quoted, ([, question = '', choice = '']) => questionAndAnswer(question, choice));
}
