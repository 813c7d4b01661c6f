// Ties each command to all that is later said of it: by a poll of its terminal, by its script, or by an event.

import { isWindowsPath } from '../../lib/files/relative-path.ts';
import { asLabel, asObject, asStrings, type JsonObject, tryParseJson } from '../../lib/json/json.ts';
import { withFolderRestated } from '../../transcript/command-folder.ts';
import type { SessionInfo, ToolFacts, Turn } from '../../transcript/turn.ts';
import { type ById, remember, take } from '../reading/by-id.ts';
import type { Followed } from '../reading/tool-follower.ts';
import { intentOf, languageOf, SCRIPT_TOOL, shellNamedIn } from './calls.ts';
import { readOutput } from './outputs.ts';
import type { Standing } from './script-output.ts';
import { Scripts, type ScriptsState } from './scripts.ts';
import { UnderWay, type UnderWayState } from './under-way.ts';

/** Spares parsing the arguments of most commands a second time. */
const MAY_NAME_A_SHELL = /"shell"|"command"\s*:\s*\[/;
const TIMEOUT_EXIT_CODE = 124;
const TIMED_OUT = /^command timed out after \d+ milliseconds/m;
const TIMEOUT_WITHIN = 300;

export interface RunsState {
  /** Direct calls that have no result yet. */
  readonly commands: ById<Pick<ToolFacts, 'command' | 'folder'>>;
  readonly polledTerminals: ById<string>;
  readonly scripts: ScriptsState;
  readonly underWay: UnderWayState;
  hasEvents: boolean;
  /** The session's shell, where the log names it. */
  shell?: string;
}

export function noRuns(): RunsState {
  return {
    commands: {},
    polledTerminals: {},
    scripts: { byCall: {}, byCell: {}, ends: {} },
    underWay: { byCall: {}, byWhat: {}, byTerminal: {} },
    hasEvents: false,
  };
}

export class Runs {
  readonly #state: RunsState;
  readonly #info: Readonly<SessionInfo>;
  readonly #underWay: UnderWay;
  readonly #scripts: Scripts;

  constructor(state: RunsState, info: Readonly<SessionInfo>) {
    this.#state = state;
    this.#info = info;
    this.#underWay = new UnderWay(state.underWay, info);
    this.#scripts = new Scripts(state.scripts, this.#underWay);
  }

  read(turn: Turn): Followed {
    if (turn.kind === 'call') return this.#call(turn);
    if (turn.kind !== 'result') return [turn];
    if (turn.command !== undefined || (turn.files && turn.callId === undefined)) return [this.#event(turn)];
    return this.#scripts.result(turn) ?? [withoutTimeoutCode(this.#directResult(turn))];
  }

  #call(call: Turn): Followed {
    const { tool = '', callId, command, folder, text } = call;
    if (tool === SCRIPT_TOOL) {
      const { hasEvents } = this.#state;
      return this.#scripts.start(call, { cwd: this.#info.cwd, hasEvents, shellOf: (input) => this.#shellOf(input) });
    }
    const input = (): JsonObject => asObject(tryParseJson(text));
    if (tool === 'wait') this.#scripts.wait(callId, asLabel(input().cell_id));
    if (tool === 'write_stdin') remember(this.#state.polledTerminals, callId, asLabel(input().session_id));
    if (tool === 'read_file' || tool === 'view_image')
      return [{ ...call, reads: asStrings([input().file_path ?? input().path]) }];
    if (command === undefined) return [call];
    remember(this.#state.commands, callId, { command, folder });
    const shell = this.#shellOf(MAY_NAME_A_SHELL.test(text) ? input() : {});
    if (!shell) return [call];
    return [withFolderRestated(call, { ...call, ...intentOf(tool, input(), text), shell }, this.#info.cwd)];
  }

  #directResult(result: Turn): Turn {
    const { callId, text } = result;
    const started = take(this.#state.commands, callId);
    const polled = this.#underWay.callIn(take(this.#state.polledTerminals, callId));
    if (result.exitCode !== undefined || (!started && !polled)) {
      if (result.exitCode !== undefined || result.failed) this.#underWay.update(callId, {});
      return result;
    }
    const { runningIn, hasEnded, exitCode, failed } = readOutput(text);
    // A poll that was refused or aborted says nothing of the command.
    if (runningIn === undefined && !hasEnded) return started && failed ? { ...result, failed } : result;
    const standing: Standing = hasEnded ? { exitCode, failed: failed || undefined } : { running: true };
    if (started && !hasEnded) this.#underWay.start(callId ?? '', started);
    this.#underWay.update(polled ?? callId, { ...standing, terminal: runningIn });
    return { ...result, ...standing, outputOf: polled };
  }

  /** An event names no call, only a command or files. Where the call is found, the event's result is given to it. */
  #event(event: Turn): Turn {
    const { command, folder, shell, files, ...outcome } = event;
    const callId = this.#underWay.callOf(event);
    this.#state.hasEvents ||= command !== undefined;
    if (callId === undefined) return event;
    this.#underWay.update(callId, {});
    this.#scripts.stepEnded(callId, { exitCode: event.exitCode, failed: event.failed || undefined });
    return command === undefined ? outcome : { ...outcome, outputOf: callId };
  }

  #shellOf(input: JsonObject): ToolFacts['shell'] {
    const ofSystem = isWindowsPath(this.#info.cwd) ? 'powershell' : undefined;
    return languageOf(shellNamedIn(input) ?? this.#state.shell ?? ofSystem);
  }
}

/** The exit code of a command that Codex stopped is Codex's own. */
function withoutTimeoutCode(result: Turn): Turn {
  const isTimeout = result.exitCode === TIMEOUT_EXIT_CODE && TIMED_OUT.test(result.text.slice(0, TIMEOUT_WITHIN));
  return isTimeout ? { ...result, exitCode: undefined } : result;
}
