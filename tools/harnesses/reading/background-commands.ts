// A command in the background is answered at once with an id. Its output and its end come later, under that id.
import type { ToolFacts, Turn } from '../../transcript/turn.ts';
import { type ById, recall, remember, take } from './by-id.ts';

/** With none of these, the command ended and nobody says how. */
export type Outcome = Pick<ToolFacts, 'running' | 'exitCode' | 'failed'>;

export const RUNNING: Outcome = { running: true };
export const STOPPED: Outcome = { failed: true };

export interface BackgroundCommand {
  readonly callId: string | undefined;
  /** The stored turns have these facts already, so each later piece of output is a turn already too. */
  readonly isStated: boolean;
  outcome: Outcome;
}

export interface News {
  readonly text: string;
  readonly outcome: Outcome;
  /** A stored timeline has a further result for this news, whichever release wrote it. */
  readonly isStored?: boolean;
}

export class BackgroundCommands {
  readonly #commands: ById<BackgroundCommand>;

  constructor(commands: ById<BackgroundCommand>) {
    this.#commands = commands;
  }

  /** The first result of a command that goes on under this id. */
  started(id: string, result: Turn): Turn {
    remember(this.#commands, id, { callId: result.callId, isStated: result.running === true, outcome: RUNNING });
    return { ...result, running: true, exitCode: undefined };
  }

  find(id: string | undefined): BackgroundCommand | undefined {
    return id === undefined ? undefined : recall(this.#commands, id);
  }

  forget(id: string | undefined): void {
    take(this.#commands, id);
  }

  /**
   * A further result of the command. The first report of its end is kept, since a command that was stopped may still
   * exit 0.
   */
  piece(id: string | undefined, { text, outcome, isStored }: News): Turn[] {
    const command = this.find(id);
    if (!command) return [];
    const isSettled = command.outcome.failed === true || command.outcome.exitCode !== undefined;
    if (!isSettled) command.outcome = outcome;
    if (command.isStated || isStored) return [];
    return [{ kind: 'result', callId: command.callId, outputOf: command.callId, text, ...command.outcome }];
  }
}
