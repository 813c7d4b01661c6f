// A direct call is stored three times: the call, an event for the screen and an output for the model, under one id.
// In code mode one script may run many commands, whose events have ids of their own.
import { asLabel, asObjects, asString, type JsonObject } from '../../lib/json/json.ts';
import { redact } from '../../lib/redaction/redact.ts';
import { textOf } from '../../transcript/fields.ts';
import type { Turn } from '../../transcript/turn.ts';
import { changedFiles, commandText, folderOf, languageOf, readCall, SCRIPT_TOOL, shellNamedIn } from './calls.ts';
import { answersIn, observedExitCode, readOutput } from './outputs.ts';

const MAX_REMEMBERED_CALLS = 32;
const REMEMBERED_SCRIPT_LENGTH = 2000;

export interface RememberedCall {
  readonly id: string;
  readonly tool: string;
  readonly isCommand: boolean;
  readonly script?: string;
  readonly questions?: Record<string, string>;
  /** The terminal that its command runs in, or that it reads. */
  terminal?: string;
  /** Its outcome has been added, so a second account of it is passed over. */
  settled: boolean;
}

export class ToolLog {
  readonly #calls: RememberedCall[];

  constructor(calls: RememberedCall[]) {
    this.#calls = calls;
  }

  call(item: JsonObject): Turn[] {
    const { turn, input } = readCall(item);
    const questions = asObjects(input.questions).map(({ id, question }) => [asLabel(id), asLabel(question)]);
    this.#calls.push({
      id: turn.callId ?? '',
      tool: turn.tool ?? '',
      isCommand: turn.command !== undefined,
      script: turn.tool === SCRIPT_TOOL ? redact(turn.text).slice(0, REMEMBERED_SCRIPT_LENGTH) : undefined,
      questions: turn.tool === 'request_user_input' ? Object.fromEntries(questions) : undefined,
      terminal: turn.tool === 'write_stdin' ? asLabel(input.session_id) : undefined,
      settled: false,
    });
    if (this.#calls.length > MAX_REMEMBERED_CALLS) this.#calls.shift();
    return [turn];
  }

  output(item: JsonObject): Turn[] {
    const callId = asString(item.call_id);
    const call = this.#find(callId);
    if (call?.settled) return [];
    const { text, exitCode, failed, runningIn } = readOutput(item.output);
    const result: Turn = { kind: 'result', callId, text, failed: failed || undefined };
    if (call?.questions) {
      return [result, ...answersIn(text, call.questions).map((answer): Turn => ({ kind: 'answer', text: answer }))];
    }
    if (call?.isCommand) call.terminal = runningIn;
    if (call?.script !== undefined) call.settled = true;
    const command = this.#calls.findLast((other) => other.isCommand && (other === call || isReadBy(other, call)));
    if (!command || command.settled || exitCode === undefined) return [result];
    command.settled = true;
    const outcome: Turn = { ...result, callId: command.id, exitCode };
    return command === call ? [outcome] : [{ ...result, text: '' }, outcome];
  }

  /** From a `CommandExecution` item, or the older `exec_command_end`. */
  commandEnded(event: JsonObject): Turn[] {
    const command = commandText(event.command);
    const text = textOf(event.aggregated_output ?? [event.stdout, event.stderr]);
    const exitCode = event.status === 'declined' ? undefined : observedExitCode(event.exit_code);
    const outcome: Turn = { kind: 'result', text, exitCode, failed: exitCode !== 0 || undefined };
    if (event.source === 'user_shell')
      return [
        { kind: 'shell-command', text: command ?? '' },
        { kind: 'context', text },
      ];
    if (event.source === 'unified_exec_interaction') return [];
    const direct = this.#find(asString(event.call_id ?? event.id));
    if (direct?.isCommand) return this.#settle(direct, outcome);
    // A slow command may end after its script. Tying it to that script shows that it began before the edits made while
    // it ran.
    const quoted = JSON.stringify(redact(command ?? '')).slice(1, -1);
    const script = this.#calls.findLast((call) => call.script?.includes(quoted));
    const shell = languageOf(shellNamedIn(event));
    return [
      { ...outcome, command, shell, folder: folderOf(event.cwd), callId: script?.settled ? script.id : undefined },
    ];
  }

  /** From a `FileChange` item, or the older `patch_apply_end`. */
  patchEnded(event: JsonObject): Turn[] {
    const files = changedFiles(event.changes);
    const failed = event.success === false || event.status === 'failed' || event.status === 'declined';
    const text = `${failed ? 'Failed to change' : 'Changed'}: ${files.join(', ')}`;
    const outcome: Turn = {
      kind: 'result',
      text,
      files: files.length > 0 ? files : undefined,
      failed: failed || undefined,
    };
    const direct = this.#find(asString(event.call_id ?? event.id));
    return direct && !direct.isCommand && direct.tool !== SCRIPT_TOOL && !failed
      ? this.#settle(direct, outcome)
      : [outcome];
  }

  /** Whether the agent, and not the person, has just set the thread's goal. */
  isSettingGoal(): boolean {
    const last = this.#calls.at(-1);
    return /create_goal/.test(`${last?.tool} ${last?.script}`);
  }

  #settle(call: RememberedCall, outcome: Turn): Turn[] {
    if (call.settled) return [];
    call.settled = true;
    return [{ ...outcome, callId: call.id }];
  }

  #find(callId: string | undefined): RememberedCall | undefined {
    return this.#calls.findLast(({ id }) => id === callId);
  }
}

function isReadBy(command: RememberedCall, reader: RememberedCall | undefined): boolean {
  return command.terminal !== undefined && command.terminal === reader?.terminal;
}
