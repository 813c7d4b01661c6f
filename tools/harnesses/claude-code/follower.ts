import { asLabel, asString, type JsonObject } from '../../lib/json/json.ts';
import type { Turn } from '../../transcript/turn.ts';
import { STOPPED } from '../reading/background-commands.ts';
import { BackgroundFollower, type BackgroundState } from '../reading/background-follower.ts';
import { recall, remember, take } from '../reading/by-id.ts';
import type { Followed, ToolFollower } from '../reading/tool-follower.ts';
import { AgentReports } from './agent-reports.ts';
import { intentOf, SHELL_TOOLS } from './intent.ts';
import { planInCall, planInPrompt, verdictOnPlan } from './plans.ts';
import { followShellResult } from './shell-result.ts';
import { type Notification, notificationsIn, readTaskOutput } from './task-news.ts';

const OUTPUT_TOOLS = new Set(['TaskOutput', 'BashOutput', 'BashOutputTool', 'AgentOutputTool']);
const AGENT_TOOLS = new Set(['Agent', 'Task']);
const STOPPING_TOOLS = new Set(['TaskStop', 'KillShell', 'KillBash']);

interface OpenCall {
  readonly tool: string;
  /** The task in the background that the call looks at or stops. */
  readonly taskId?: string;
  /** It asks for matching lines only, which would pass for all of the output. */
  readonly isFiltered?: boolean;
  /** What a sub-agent is asked. */
  readonly task?: string;
}

export interface FollowerState extends BackgroundState<OpenCall> {
  /** What the person last ran with `!`. Its output is the next row. */
  typedCommand?: string;
}

export class ClaudeCodeFollower extends BackgroundFollower<FollowerState> implements ToolFollower {
  readonly #reports = new AgentReports(this.state.agentTasks);

  /** The tool of a call that has no result yet. */
  toolOf(callId: string | undefined): string | undefined {
    return recall(this.state.openCalls, callId)?.tool;
  }

  call({ tool = 'unknown', callId, text, ts, folder }: Turn, input: JsonObject): Turn {
    const taskId = asLabel(input.task_id ?? input.bash_id ?? input.shell_id);
    const isFiltered = asString(input.filter) !== undefined;
    const task = AGENT_TOOLS.has(tool) ? asString(input.description) : undefined;
    remember(this.state.openCalls, callId, { tool, taskId, isFiltered, task });
    // Written out, as calls are many and spreading one object into another is slow.
    const { command, shell, files, reads, todos, todoChange } = intentOf(tool, input);
    const plan = planInCall(tool, input);
    return { kind: 'call', ts, tool, callId, text, command, shell, folder, files, reads, todos, todoChange, plan };
  }

  result(result: Turn, detail: JsonObject = {}): Followed {
    const call = take(this.state.openCalls, result.callId) ?? { tool: '' };
    const { tool, taskId } = call;
    if (SHELL_TOOLS.has(tool)) return [followShellResult(result, this.commands, asString(detail.backgroundTaskId))];
    if (tool === 'ExitPlanMode') return [{ ...result, plan: verdictOnPlan(result) }];
    if (result.failed) return [result];
    if (AGENT_TOOLS.has(tool)) return [this.#reports.inAgentResult(result, call.task)];
    if (tool === 'Skill') return [this.#reports.inSkillResult(result)];
    if (STOPPING_TOOLS.has(tool)) return [result, ...this.commands.piece(taskId, { text: '', outcome: STOPPED })];
    return OUTPUT_TOOLS.has(tool) ? this.#afterLook(result, call) : [result];
  }

  other(turn: Turn): Followed {
    const { typedCommand } = this.state;
    this.state.typedCommand = turn.kind === 'shell-command' ? turn.text : undefined;
    if (turn.kind === 'prompt') return [{ ...turn, plan: planInPrompt(turn.text) }];
    if (turn.kind !== 'context') return [turn];
    if (turn.text.startsWith('<bash-std')) return [{ ...turn, command: typedCommand }];
    const notifications = notificationsIn(turn.text);
    const pieces = notifications.flatMap((notification) => this.#afterNotification(notification));
    return [this.#reports.inContext(turn, notifications), ...pieces];
  }

  #afterLook(result: Turn, { taskId, isFiltered }: OpenCall): Followed {
    if (!this.commands.find(taskId)) return [this.#reports.inTaskOutput(result, taskId)];
    const { output, outcome } = readTaskOutput(result.text);
    return outcome ? [result, ...this.commands.piece(taskId, { text: isFiltered ? '' : output, outcome })] : [result];
  }

  #afterNotification({ id, callId, summary: text, outcome }: Notification): Turn[] {
    if (!outcome) return [];
    const namesCallAndCode = callId !== undefined && outcome.exitCode !== undefined;
    const command = this.commands.find(id);
    const isStored = this.isRestating && namesCallAndCode && callId === command?.callId;
    if (command) return this.commands.piece(id, { text, outcome, isStored });
    // The start of this command was not recognised, but the news names its call.
    return namesCallAndCode && !this.isRestating
      ? [{ kind: 'result', callId, outputOf: callId, text, ...outcome }]
      : [];
  }
}
