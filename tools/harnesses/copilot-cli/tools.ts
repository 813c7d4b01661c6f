import { asInteger, asObject, asObjects, asString, type JsonObject } from '../../lib/json.ts';
import { questionAndAnswer } from '../../transcript/fields.ts';
import type { ToolFacts, Turn } from '../../transcript/turn.ts';
import { pathsInPatch } from '../patch-paths.ts';
import { changesTodos, todosInChecklist } from './todos.ts';
import { toolInput } from './tool-input.ts';

const MAX_REMEMBERED = 200;
const SHELL_TOOL = /^(?:bash|powershell)$/;
const SHELL_FOLLOW_UP = /^(?:read|write)_(?:bash|powershell)$/;
/** Anchored at the end, as a command may print such text itself. */
const EXIT_NOTE = /<[^<>\n]*exit code (-?\d+)>\s*$/;
const STILL_RUNNING_NOTE = /<[^<>\n]*\b(?:shellId|sessionId): ([^\s<>,]+)[^<>\n]*>\s*$/;

interface OpenCall {
  readonly id: string;
  readonly tool: string;
  /** What an `ask_user` call asked. */
  readonly question?: string;
  /** The shell that a follow-up call looks at. */
  readonly shell?: string;
}

export interface ToolState {
  readonly openCalls: OpenCall[];
  /** Each shell that is still running, and the call that started it. */
  readonly shells: { readonly id: string; readonly callId: string }[];
  usesTodoTable: boolean;
}

/** Both the assistant's message and the start of the tool announce a call. It gives a turn only the first time. */
export function callTurns(call: JsonObject, state: ToolState): Turn[] {
  const id = asString(call.toolCallId) ?? '';
  if (state.openCalls.some((open) => open.id === id)) return [];
  const tool = asString(call.name ?? call.toolName) ?? 'unknown';
  const input = toolInput(call.arguments);
  const question = tool === 'ask_user' ? asString(input.question ?? input.message) : undefined;
  const shell = SHELL_FOLLOW_UP.test(tool) ? asString(input.shellId ?? input.sessionId) : undefined;
  remember(state.openCalls, { id, tool, question, shell });
  state.usesTodoTable ||= changesTodos(tool, input);
  return [{ kind: 'call', tool, callId: asString(id), text: JSON.stringify(input), ...intentOf(tool, input) }];
}

/** Parallel calls finish in any order. A command that fails is still a `success`, with its exit code beside it. */
export function resultTurns(data: JsonObject, state: ToolState): Turn[] {
  const callId = asString(data.toolCallId);
  const call = take(state.openCalls, callId);
  const failed = data.success === false;
  const text = asString(asObject(data.error).message) ?? asString(asObject(data.result).content) ?? '';
  const edited = asObjects(data.fileEdits).flatMap((edit) => asString(edit.path) ?? []);
  const files = edited.length > 0 ? edited : undefined;
  const result: Turn = { kind: 'result', callId, text, failed: failed || undefined, files };
  if (!call || failed) return [result];

  if (call.question) return [result, ...answerTurns(call.question, text)];
  const exitCode = exitCodeOf(data, text);
  if (SHELL_TOOL.test(call.tool)) {
    const shell = exitCode === undefined ? STILL_RUNNING_NOTE.exec(text)?.[1] : undefined;
    if (shell) remember(state.shells, { id: shell, callId: call.id });
    return [{ ...result, exitCode }];
  }
  // A slow command's exit code arrives with a later look at its shell.
  const started = exitCode === undefined ? undefined : take(state.shells, call.shell);
  return started ? [result, { kind: 'result', callId: started.callId, text, exitCode }] : [result];
}

function intentOf(tool: string, input: JsonObject): ToolFacts | undefined {
  if (SHELL_TOOL.test(tool)) return { command: asString(input.command) };
  if (tool === 'update_todo') return { todos: todosInChecklist(asString(input.todos) ?? '') };
  if (tool === 'apply_patch') return { files: pathsInPatch(asString(input.input) ?? '') };
  const edits = tool === 'create' || tool === 'edit' || (tool === 'str_replace_editor' && input.command !== 'view');
  const file = edits ? asString(input.path) : undefined;
  return file === undefined ? undefined : { files: [file] };
}

function exitCodeOf(data: JsonObject, text: string): number | undefined {
  const noted = EXIT_NOTE.exec(text)?.[1];
  return asInteger(asObject(data.shellExecution).exitCode) ?? (noted === undefined ? undefined : Number(noted));
}

/** Any other result is the harness speaking, as when nobody was there to answer. */
function answerTurns(question: string, result: string): Turn[] {
  const answer = /^User (?:selected|responded):\s*(\S[\s\S]*)/.exec(result)?.[1];
  return answer ? [{ kind: 'answer', text: questionAndAnswer(question, answer) }] : [];
}

function remember<Item>(items: Item[], item: Item): void {
  if (items.push(item) > MAX_REMEMBERED) items.shift();
}

function take<Item extends { readonly id: string }>(items: Item[], id: string | undefined): Item | undefined {
  const index = items.findLastIndex((item) => item.id === id);
  return index < 0 ? undefined : items.splice(index, 1)[0];
}
