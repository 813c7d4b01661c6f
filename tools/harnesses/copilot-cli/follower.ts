import { asInteger, asLabel, asObject, asString, type JsonObject } from '../../lib/json/json.ts';
import type { ToolFacts, Turn } from '../../transcript/turn.ts';
import { type BackgroundCommand, BackgroundCommands } from '../reading/background-commands.ts';
import { type ById, recall, remember, take } from '../reading/by-id.ts';
import { pathsInPatch } from '../reading/patch-paths.ts';
import { applyPlanEdit, type PlanEdit, type PlanFile } from '../reading/plan-file.ts';
import type { Followed, ToolFollower } from '../reading/tool-follower.ts';
import { withAgentReport, withTaskReport } from './agent-reports.ts';
import { planEditIn, proposal, verdictOnPlan } from './plans.ts';
import { SHELL_TOOL, type ShellCall, Shells } from './shells.ts';
import { todosInChecklist } from './todos.ts';

/** What a result needs from its call. */
export interface OpenCall {
  readonly tool: string;
  /** What an `ask_user` call asked. */
  readonly question?: string;
  readonly shellCall?: ShellCall;
  /** What a sub-agent is asked. */
  readonly task?: string;
  readonly planEdit?: PlanEdit;
}

export interface FollowerState {
  readonly openCalls: ById<OpenCall>;
  readonly commands: ById<BackgroundCommand>;
  readonly plan: PlanFile;
}

export function newFollowerState(): FollowerState {
  return { openCalls: {}, commands: {}, plan: {} };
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
    const task = tool === 'task' ? asString(input.description) : undefined;
    remember(this.#state.openCalls, call.callId, {
      tool,
      question,
      shellCall,
      task,
      planEdit: planEditIn(tool, input),
    });
    const plan = tool === 'exit_plan_mode' ? proposal(this.#state.plan, input) : undefined;
    return { ...call, ...intentOf(tool, input), plan };
  }

  /** A command that fails is still a `success`, with its exit code beside it in `data`. */
  result(result: Turn, data: JsonObject = {}): Followed {
    const call = take(this.#state.openCalls, result.callId) ?? { tool: '' };
    const { shellCall } = call;
    if (!shellCall) return [result.failed ? result : this.#withPlanOrReport(result, call)];
    const exitCode = asInteger(asObject(data.shellExecution).exitCode);
    if (shellCall.action === undefined) return [this.#shells.afterCommand(result, shellCall, exitCode)];
    return [result, ...this.#shells.afterLook(result, shellCall, exitCode)];
  }

  other(turn: Turn, data: JsonObject = {}): Followed {
    if (turn.kind !== 'context') return [turn];
    return [turn, ...this.#shells.afterNotification(turn.text, asObject(data.kind))];
  }

  #withPlanOrReport(result: Turn, { tool, task, planEdit }: OpenCall): Turn {
    if (planEdit) return { ...result, plan: applyPlanEdit(this.#state.plan, planEdit) };
    if (tool === 'exit_plan_mode') return { ...result, plan: verdictOnPlan(this.#state.plan, result.text) };
    if (tool === 'task') return withTaskReport(result, task);
    return tool === 'read_agent' ? withAgentReport(result) : result;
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
