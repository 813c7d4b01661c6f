import { asLabel, asString, type JsonObject } from '../../lib/json.ts';
import type { Turn } from '../../transcript/turn.ts';
import { type BackgroundCommand, BackgroundCommands, STOPPED } from '../background-commands.ts';
import { type ById, recall, remember, take } from '../by-id.ts';
import type { Followed, ToolFollower } from '../tool-follower.ts';
import { intentOf, SHELL_TOOLS } from './intent.ts';
import { followShellResult } from './shell-result.ts';
import { type Notification, notificationsIn, readTaskOutput } from './task-news.ts';

const OUTPUT_TOOLS = new Set(['TaskOutput', 'BashOutput', 'BashOutputTool', 'AgentOutputTool']);
const STOPPING_TOOLS = new Set(['TaskStop', 'KillShell', 'KillBash']);

interface OpenCall {
  readonly tool: string;
  /** The task in the background that the call looks at or stops. */
  readonly taskId?: string;
  /** It asks for matching lines only, which would pass for all of the output. */
  readonly isFiltered?: boolean;
}

export interface FollowerState {
  readonly openCalls: ById<OpenCall>;
  readonly commands: ById<BackgroundCommand>;
}

export function newFollowerState(): FollowerState {
  return { openCalls: {}, commands: {} };
}

export class ClaudeCodeFollower implements ToolFollower {
  readonly #state: FollowerState;
  readonly #commands: BackgroundCommands;
  readonly #isRestating: boolean;

  constructor(state: FollowerState, { isRestating }: { readonly isRestating: boolean }) {
    this.#state = state;
    this.#commands = new BackgroundCommands(state.commands);
    this.#isRestating = isRestating;
  }

  /** The tool of a call that has no result yet. */
  toolOf(callId: string | undefined): string | undefined {
    return recall(this.#state.openCalls, callId)?.tool;
  }

  call(call: Turn, input: JsonObject): Turn {
    const { tool = 'unknown' } = call;
    const taskId = asLabel(input.task_id ?? input.bash_id ?? input.shell_id);
    const isFiltered = asString(input.filter) !== undefined;
    remember(this.#state.openCalls, call.callId, taskId === undefined ? { tool } : { tool, taskId, isFiltered });
    return { ...call, ...intentOf(tool, input) };
  }

  result(result: Turn, detail: JsonObject = {}): Followed {
    const { tool = '', taskId, isFiltered } = take(this.#state.openCalls, result.callId) ?? {};
    if (SHELL_TOOLS.has(tool)) return [followShellResult(result, this.#commands, asString(detail.backgroundTaskId))];
    if (result.failed) return [result];
    if (STOPPING_TOOLS.has(tool)) return [result, ...this.#commands.piece(taskId, { text: '', outcome: STOPPED })];
    if (!OUTPUT_TOOLS.has(tool) || !this.#commands.find(taskId)) return [result];
    const { output, outcome } = readTaskOutput(result.text);
    return outcome ? [result, ...this.#commands.piece(taskId, { text: isFiltered ? '' : output, outcome })] : [result];
  }

  other(turn: Turn): Followed {
    if (turn.kind !== 'context') return [turn];
    return [turn, ...notificationsIn(turn.text).flatMap((notification) => this.#afterNotification(notification))];
  }

  #afterNotification({ id, callId, summary: text, outcome }: Notification): Turn[] {
    if (!outcome) return [];
    const namesCallAndCode = callId !== undefined && outcome.exitCode !== undefined;
    const command = this.#commands.find(id);
    const isStored = this.#isRestating && namesCallAndCode && callId === command?.callId;
    if (command) return this.#commands.piece(id, { text, outcome, isStored });
    // Its start went unrecognised, but it names the call itself.
    return namesCallAndCode && !this.#isRestating
      ? [{ kind: 'result', callId, outputOf: callId, text, ...outcome }]
      : [];
  }
}
