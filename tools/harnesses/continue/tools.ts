// A call and its result are one entry of `toolCallStates`. The command line and the editors name their tools apart.
import { asObject, asObjects, asString, asStrings, type JsonObject, tryParseJson } from '../../lib/json/json.ts';
import { textOf } from '../../transcript/fields.ts';
import type { Todo, ToolFacts, Turn } from '../../transcript/turn.ts';
import { pathOfUri } from '../families/vscode/uris.ts';
import { type BackgroundCommand, BackgroundCommands } from '../reading/background-commands.ts';
import type { ById } from '../reading/by-id.ts';
import { answerTurns } from '../reading/questions.ts';
import { withReport } from '../reading/reports.ts';
import { shellIn } from '../reading/windows-shell.ts';
import { commandResult, editorCommandResult, jobNews } from './commands.ts';

const READING_TOOLS = new Set(['Read', 'read_file', 'read_file_range']);
const WRITING_TOOLS = new Set([
  ...['Write', 'Edit', 'MultiEdit'],
  ...['create_new_file', 'edit_existing_file', 'single_find_and_replace', 'multi_edit'],
]);
const ENDED = new Set<unknown>(['done', 'errored', 'canceled']);
const CHECKLIST_ITEM = /^[ \t]*(?:[-*+]|\d+[.)]) \[(.)\] +(\S.*)$/gm;
const ANSWER = /^User (?:selected option \d+|provided custom answer|answered): "([\s\S]*)"$/;
const REPORT_END = '\n<task_metadata>\nstatus: completed';
/** The id of a command that the user ran with `!`, which is stored as a call of the agent's. */
const SHELL_MODE_ID = /^shell-\d+-/;

export interface ToolsState {
  readonly commands: ById<BackgroundCommand>;
}

/** The calls of one reply, and then their results. */
export function toolTurns(item: JsonObject, state: ToolsState, cwd: string | undefined): Turn[] {
  const commands = new BackgroundCommands(state.commands);
  const uses = entriesOf(item).map((entry) => {
    const { id, function: called } = asObject(entry.toolCall);
    const { name, arguments: given } = asObject(called);
    const [tool, input] = [asString(name) ?? 'unknown', asObject(tryParseJson(textOf(given)) ?? entry.parsedArgs)];
    const facts = intentOf(tool, input, cwd);
    const call: Turn = { kind: 'call', tool, callId: asString(id), text: JSON.stringify(input), ...facts };
    const results = ENDED.has(entry.status) ? resultTurns(call, input, entry, commands) : [];
    return SHELL_MODE_ID.test(call.callId ?? '') ? asShellMode(call, results) : { call, results };
  });
  return [...uses.map(({ call }) => call), ...uses.flatMap(({ results }) => results)];
}

/** Older editors kept one entry, and a call that never started may have none. */
function entriesOf({ message, toolCallStates, toolCallState }: JsonObject): JsonObject[] {
  const entries = asObjects(toolCallStates ?? [toolCallState]);
  return entries.length > 0 ? entries : asObjects(asObject(message).toolCalls).map((toolCall) => ({ toolCall }));
}

function intentOf(tool: string, input: JsonObject, cwd: string | undefined): ToolFacts {
  if (tool === 'Bash' || tool === 'run_terminal_command') {
    return { command: asString(input.command), shell: shellIn(cwd) };
  }
  if (tool === 'Checklist') return { todos: todosIn(textOf(input.checklist)) };
  const paths = asStrings([input.filepath ?? input.file_path]).map((file) => pathOfUri(file) ?? file);
  if (READING_TOOLS.has(tool)) return { reads: paths };
  return WRITING_TOOLS.has(tool) ? { files: paths } : {};
}

function todosIn(checklist: string): Todo[] {
  return Array.from(checklist.matchAll(CHECKLIST_ITEM), ([, mark = '', text = '']) => ({
    text: text.trim(),
    status: mark.toLowerCase() === 'x' ? 'completed' : 'pending',
  }));
}

function resultTurns(call: Turn, input: JsonObject, entry: JsonObject, commands: BackgroundCommands): Turn[] {
  const output = asObjects(entry.output);
  const text = textOf(output.map(({ content }) => content));
  const result: Turn = { kind: 'result', callId: call.callId, text, failed: entry.status !== 'done' || undefined };
  switch (call.tool) {
    case 'Bash':
      return [commandResult(result, commands)];
    case 'run_terminal_command':
      return [editorCommandResult(result, textOf(output[0]?.status))];
    case 'CheckBackgroundJob':
      return [result, ...jobNews(text, commands)];
    case 'AskQuestion':
      return [
        result,
        ...answerTurns({ text: textOf(input.question), options: [] }, asStrings([ANSWER.exec(text)?.[1]])),
      ];
    case 'Subagent': {
      const report = text.slice(0, Math.max(0, text.lastIndexOf(REPORT_END)));
      return [withReport(result, asString(input.description), report)];
    }
    default:
      return [result];
  }
}

function asShellMode({ command = '', shell }: Turn, results: readonly Turn[]): { call: Turn; results: Turn[] } {
  return {
    call: { kind: 'shell-command', text: command },
    results: results.map(({ callId, ...result }) => ({ ...result, kind: 'context', command, shell })),
  };
}
