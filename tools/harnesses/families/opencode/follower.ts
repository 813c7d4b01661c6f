import { asString, type JsonObject } from '../../../lib/json/json.ts';
import { asTodos } from '../../../transcript/fields.ts';
import type { ToolFacts, Turn } from '../../../transcript/turn.ts';
import { type BackgroundCommand, BackgroundCommands } from '../../reading/background-commands.ts';
import { type ById, remember, take } from '../../reading/by-id.ts';
import { pathsInPatch } from '../../reading/patch-paths.ts';
import { applyPlanEdit, type PlanEdit, type PlanFile } from '../../reading/plan-file.ts';
import type { Followed, ToolFollower } from '../../reading/tool-follower.ts';
import { planEditIn, verdictOnPlan, withPlanInReply } from './plans.ts';
import { withBackgroundReport, withTaskReport } from './task-reports.ts';

export const SHELL_TOOLS = new Set(['bash', 'shell']);
export const EDITING_TOOLS = new Set(['edit', 'multiedit', 'write']);
export const TASK_TOOLS = new Set(['task', 'subagent']);
const MOVED_TO_BACKGROUND = /^Command moved to the background \(shell ID: (\w+)\)\.(?:\nOutput is streaming to: (.+))?/;
const STOPPED_NOTE = /^(?:(?:bash|shell) tool terminated command|User aborted the command).*\n<\/\w*metadata>\s*$/m;
const STOPPED_LINE = /\n(?:Timed out before completion|Killed by SIG\w+)$/;
const NOTE_CHARACTERS = 1000;

interface OpenCall {
  /** What a sub-agent is asked. */
  readonly task?: string;
  readonly planEdit?: PlanEdit;
}

export interface FollowerState {
  readonly openCalls: ById<OpenCall>;
  readonly plan: PlanFile;
  readonly commands: ById<BackgroundCommand>;
}

export function newFollowerState(): FollowerState {
  return { openCalls: {}, plan: {}, commands: {} };
}

export class OpenCodeFollower implements ToolFollower {
  readonly commands: BackgroundCommands;
  readonly #state: FollowerState;

  constructor(state: FollowerState) {
    this.#state = state;
    this.commands = new BackgroundCommands(state.commands);
  }

  call(call: Turn, input: JsonObject): Turn {
    const task = TASK_TOOLS.has(call.tool ?? '') ? asString(input.description) : undefined;
    const planEdit = planEditIn(input);
    if (task ?? planEdit) remember(this.#state.openCalls, call.callId, { task, planEdit });
    return { ...call, ...intentOf(call.tool ?? '', input) };
  }

  result(result: Turn): Followed {
    const { plan, openCalls } = this.#state;
    const { task, planEdit } = take(openCalls, result.callId) ?? {};
    if (result.tool === 'plan_exit') return [{ ...result, plan: verdictOnPlan(plan, result) }];
    if (result.failed) return [result];
    if (planEdit) return [{ ...result, plan: applyPlanEdit(plan, planEdit) }];
    if (TASK_TOOLS.has(result.tool ?? '')) return [withTaskReport(result, task)];
    const [, shellId, outputFile] = (hasNoExitCode(result) && MOVED_TO_BACKGROUND.exec(result.text)) || [];
    if (shellId !== undefined) return [{ ...this.commands.started(shellId, result), outputFile }];
    return wasStopped(result) ? asStopped(result) : [result];
  }

  /** `agent` is the one that wrote the turn, which a timeline does not keep. */
  other(turn: Turn, agent?: unknown): Followed {
    if (turn.kind === 'context') return [withBackgroundReport(turn)];
    return [agent === 'plan' ? withPlanInReply(turn, this.#state.plan) : turn];
  }
}

function intentOf(tool: string, input: JsonObject): ToolFacts {
  if (SHELL_TOOLS.has(tool)) return { command: asString(input.command), folder: asString(input.workdir) };
  if (tool === 'todowrite') return { todos: asTodos(input.todos) };
  // The result of the older `apply_patch` names its files.
  const patch = tool === 'patch' ? asString(input.patchText) : undefined;
  if (patch !== undefined) return { files: pathsInPatch(patch) };
  const file = asString(input.filePath ?? input.path);
  if (file === undefined) return {};
  if (tool === 'read') return { reads: [file] };
  return EDITING_TOOLS.has(tool) ? { files: [file] } : {};
}

/**
 * A failed call counts as changing no file. The snapshot saw these files change before the stop, so they get a turn of
 * their own.
 */
function asStopped({ files, ...result }: Turn): Followed {
  const stopped = { ...result, failed: true };
  return files ? [stopped, { kind: 'context', ts: result.ts, text: '', files }] : [stopped];
}

/** A command that timed out or was aborted still counts as `completed`. */
function wasStopped(result: Turn): boolean {
  const end = result.text.slice(-NOTE_CHARACTERS);
  return hasNoExitCode(result) && (STOPPED_NOTE.test(end) || STOPPED_LINE.test(end));
}

function hasNoExitCode({ tool = '', exitCode }: Turn): boolean {
  return SHELL_TOOLS.has(tool) && exitCode === undefined;
}
