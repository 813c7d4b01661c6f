import { asLabel, asObject, asString, asStrings, type JsonObject } from '../../lib/json.ts';
import { asTodoStatus, asTodos, questionAndAnswer, textOf } from '../../transcript/fields.ts';
import type { ToolFacts, Turn } from '../../transcript/turn.ts';

const SHELL_TOOLS = new Set(['Bash', 'PowerShell']);
const EDITING_TOOLS = new Set(['Edit', 'MultiEdit', 'Write', 'NotebookEdit']);
const REFUSAL = /^(?:The user doesn't want to (?:proceed|take this action)|Permission for this tool use was denied)/;
const REFUSAL_FEEDBACK =
  /(?:the user said|The user provided the following reason for the rejection):\s*([\s\S]*?)(?:\n\nNote: The user's next message[\s\S]*)?$/;
const STARTED_IN_BACKGROUND = /^Command (?:running in|was .{0,40})background/;

/** `shellFolder` is where earlier commands have left the shell. A command's own `cd` may already be counted in it. */
export function callTurn(block: JsonObject, shellFolder: unknown, ts: string | undefined): Turn {
  const tool = asString(block.name) ?? 'unknown';
  const input = asObject(block.input);
  const { command, files, todos, todoChange } = intentOf(tool, input);
  return {
    kind: 'call',
    ts,
    tool,
    callId: asString(block.id),
    text: JSON.stringify(input),
    command,
    folder: command === undefined || command.startsWith('cd ') ? undefined : asString(shellFolder),
    files,
    todos,
    todoChange,
  };
}

/** The result, and after it any words of the user that it carries. */
export function resultTurns(
  block: JsonObject,
  row: JsonObject,
  tool: string | undefined,
  ts: string | undefined,
): Turn[] {
  const text = textOf(block.content);
  const detail = asObject(row.toolUseResult);
  const failed = block.is_error === true;
  const result: Turn = {
    kind: 'result',
    ts,
    callId: asString(block.tool_use_id),
    text,
    failed: failed || undefined,
    exitCode: SHELL_TOOLS.has(tool ?? '') ? exitCodeOf(text, failed, detail) : undefined,
    todoChange:
      tool === 'TaskCreate' ? { id: asLabel(asObject(detail.task).id) ?? /#(\w+)/.exec(text)?.[1] } : undefined,
  };
  const answers = failed ? feedbackOnRefusal(text, tool) : answersToQuestions(text, detail, tool);
  return [result, ...answers.map((answer): Turn => ({ kind: 'answer', ts, text: answer }))];
}

function intentOf(tool: string, input: JsonObject): ToolFacts {
  if (SHELL_TOOLS.has(tool)) return { command: asString(input.command) };
  if (tool === 'TodoWrite') return { todos: asTodos(input.todos) };
  if (tool === 'TaskCreate') return { todoChange: { text: asString(input.subject), status: 'pending' } };
  if (tool === 'TaskUpdate') {
    const status = input.status === undefined ? undefined : asTodoStatus(input.status);
    return { todoChange: { id: asLabel(input.taskId), text: asString(input.subject), status } };
  }
  const file = EDITING_TOOLS.has(tool) ? asString(input.file_path ?? input.notebook_path) : undefined;
  return file === undefined ? {} : { files: [file] };
}

/** Success is stored without a number. A command that was refused, stopped or sent to the background has none. */
function exitCodeOf(text: string, failed: boolean, detail: JsonObject): number | undefined {
  if (detail.interrupted === true || detail.backgroundTaskId !== undefined) return undefined;
  if (failed) {
    const code = /^(?:Error: )?Exit code (\d+)/.exec(text)?.[1];
    return code === undefined || text.includes('[Request interrupted by user') ? undefined : Number(code);
  }
  return STARTED_IN_BACKGROUND.test(text) ? undefined : 0;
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
