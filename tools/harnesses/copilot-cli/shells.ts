// Copilot ends a shell tool's result with a note in angle brackets: the exit code, or the shell that goes on.
import { asInteger, asLabel, type JsonObject } from '../../lib/json/json.ts';
import type { Turn } from '../../transcript/turn.ts';
import { type BackgroundCommands, type Outcome, RUNNING, STOPPED } from '../reading/background-commands.ts';

export const SHELL_TOOL = /^(?:(read|write|stop)_)?(bash|powershell)$/;
/** Anchored at the end, as a command may print such text itself. */
const EXIT_NOTE = /<[^<>\n]*exit code (-?\d+)>\s*$/;
const SHELL_NOTE = /<[^<>\n]*\b(?:shellId|sessionId): ([^\s<>,]+)[^<>\n]*>\s*$/;
const ENDED_NOTIFICATION = /^<system_notification>\n(?:Shell|Detached shell) .*\(shellId: ([^\s()]+)\) (.*)/;

export interface ShellCall {
  /** What it does to a shell that is already there. Absent where it runs a command. */
  readonly action: string | undefined;
  readonly shell: string | undefined;
}

export class Shells {
  readonly #commands: BackgroundCommands;
  readonly #isRestating: boolean;

  constructor(commands: BackgroundCommands, isRestating: boolean) {
    this.#commands = commands;
    this.#isRestating = isRestating;
  }

  /** `recorded` is the exit code that newer logs have beside the text. */
  afterCommand(result: Turn, { shell }: ShellCall, recorded: number | undefined): Turn {
    const exitCode = recorded ?? result.exitCode ?? exitCodeIn(result.text);
    if (result.failed) return { ...result, exitCode };
    const noted = SHELL_NOTE.exec(result.text)?.[1];
    if (exitCode === undefined && noted !== undefined) return this.#commands.started(noted, result);
    // The shell was used again, so a later look at it is not about an earlier command.
    this.#commands.forget(noted ?? shell);
    return { ...result, exitCode };
  }

  afterLook({ text, failed }: Turn, { action, shell }: ShellCall, recorded: number | undefined): Turn[] {
    if (action === 'stop') return failed ? [] : this.#commands.piece(shell, { text: '', outcome: STOPPED });
    const exitCode = recorded ?? exitCodeIn(text);
    if (exitCode === undefined) return failed ? [] : this.#commands.piece(shell, { text, outcome: RUNNING });
    const last = this.#commands.piece(shell, { text, outcome: { exitCode }, isStored: this.#isRestating && !failed });
    this.#commands.forget(shell);
    return last;
  }

  /** `kind` is the same notification as structured data. */
  afterNotification(text: string, kind: JsonObject): Turn[] {
    const [, noted, words = ''] = ENDED_NOTIFICATION.exec(text) ?? [];
    const isEnd = /^shell_\w*completed$/.test(asLabel(kind.type) ?? '');
    const exitCode = asInteger(kind.exitCode);
    const outcome = exitCode === undefined ? outcomeIn(words) : { exitCode };
    return this.#commands.piece(isEnd ? asLabel(kind.shellId) : noted, { text: '', outcome });
  }
}

function exitCodeIn(text: string): number | undefined {
  const noted = EXIT_NOTE.exec(text)?.[1];
  return noted === undefined ? undefined : Number(noted);
}

function outcomeIn(words: string): Outcome {
  if (words.startsWith('has completed successfully')) return { exitCode: 0 };
  const code = /\bcode (-?\d+)/.exec(words)?.[1];
  return code === undefined ? {} : { exitCode: Number(code) };
}
