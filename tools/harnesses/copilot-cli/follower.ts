import { asInteger, asLabel, asObject, asString, type JsonObject } from '../../lib/json.ts';
import type { ToolFacts, Turn } from '../../transcript/turn.ts';
import { type BackgroundCommand, BackgroundCommands } from '../background-commands.ts';
import { type ById, recall, remember, take } from '../by-id.ts';
import { pathsInPatch } from '../patch-paths.ts';
import type { Followed, ToolFollower } from '../tool-follower.ts';
import { SHELL_TOOL, type ShellCall, Shells } from './shells.ts';
import { todosInChecklist } from './todos.ts';

/** What a result needs from its call. */
export interface OpenCall {
  readonly tool: string;
  /** What an `ask_user` call asked. */
  readonly question?: string;
  readonly shellCall?: ShellCall;
}

export interface FollowerState {
  readonly openCalls: ById<OpenCall>;
  readonly commands: ById<BackgroundCommand>;
}

export function newFollowerState(): FollowerState {
  return { openCalls: {}, commands: {} };
}

export class CopilotFollower implements ToolFollower {
  readonly #state: FollowerState;
  readonly #shells: Shells;

  constructor(state: FollowerState, { isRestating }: { readonly isRestating: boolean }) {
    this.#state = state;
    this.#shells = new Shells(new BackgroundCommands(state.commands), isRestating);
  }

  openCall(callId: string | undefined): OpenCall | undefined {
    return recall(this.#state.openCalls, callId);
  }

  call(call: Turn, input: JsonObject): Turn {
    const { tool = 'unknown' } = call;
    const question = tool === 'ask_user' ? asString(input.question ?? input.message) : undefined;
    const shellTool = SHELL_TOOL.exec(tool);
    const shellCall = shellTool
      ? { action: shellTool[1], shell: asLabel(input.shellId ?? input.sessionId) }
      : undefined;
    remember(this.#state.openCalls, call.callId, { tool, question, shellCall });
    return { ...call, ...intentOf(tool, input) };
  }

  /** A command that fails is still a `success`, with its exit code beside it in `data`. */
  result(result: Turn, data: JsonObject = {}): Followed {
    const { shellCall } = take(this.#state.openCalls, result.callId) ?? {};
    if (!shellCall) return [result];
    const exitCode = asInteger(asObject(data.shellExecution).exitCode);
    if (shellCall.action === undefined) return [this.#shells.afterCommand(result, shellCall, exitCode)];
    return [result, ...this.#shells.afterLook(result, shellCall, exitCode)];
  }

  other(turn: Turn, data: JsonObject = {}): Followed {
    if (turn.kind !== 'context') return [turn];
    return [turn, ...this.#shells.afterNotification(turn.text, asObject(data.kind))];
  }
}

function intentOf(tool: string, input: JsonObject): ToolFacts {
  if (tool === 'bash') return { command: asString(input.command) };
  if (tool === 'powershell') return { command: asString(input.command), shell: 'powershell' };
  if (tool === 'update_todo') return { todos: todosInChecklist(asString(input.todos) ?? '') };
  if (tool === 'apply_patch') return { files: pathsInPatch(asString(input.input) ?? '') };
  const file = asString(input.path);
  if (file === undefined) return {};
  if (tool === 'view' || (tool === 'str_replace_editor' && input.command === 'view')) return { reads: [file] };
  return tool === 'create' || tool === 'edit' || tool === 'str_replace_editor' ? { files: [file] } : {};
}
