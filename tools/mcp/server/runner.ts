import { asKitError } from '../../lib/errors/errors.ts';
import type { Surroundings } from '../../lib/places/user-folders.ts';
import { runTaskForJson } from '../../lib/tasks/run-task.ts';
import type { Answer, ToolCall } from '../call/request.ts';
import { MCP } from '../verbs.ts';

export const MAX_RUNNING = 8;
export const MAX_WAITING = 64;
/** JSON may take six bytes for one of the answer's. */
const MAX_OUTPUT_BYTES = 32 << 20;

/** Gives each call a process of its own, a few at a time. The others wait in the order in which they came. */
export class Runner {
  readonly #surroundings: Surroundings;
  readonly #waiting = new Set<() => void>();
  #running = 0;

  constructor(surroundings: Surroundings) {
    this.#surroundings = surroundings;
  }

  /** Rejects once `signal` is aborted, after the call's processes have ended. */
  async run(call: ToolCall, signal: AbortSignal): Promise<Answer> {
    if (this.#waiting.size >= MAX_WAITING) {
      return { text: `${MAX_WAITING} calls are waiting already. Call again once they are answered.`, isError: true };
    }
    await this.#takeTurn(signal);
    try {
      const task = { verb: 'mcp-call', input: JSON.stringify(call) };
      const options = { surroundings: this.#surroundings, signal, maxOutputBytes: MAX_OUTPUT_BYTES };
      return (await runTaskForJson(MCP, task, options)) as Answer;
    } catch (error) {
      const foreseen = asKitError(error);
      if (!foreseen || signal.aborted) throw error;
      return { text: foreseen.message, isError: true };
    } finally {
      this.#passTurnOn();
    }
  }

  async #takeTurn(signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    if (this.#running < MAX_RUNNING) {
      this.#running++;
      return;
    }
    await new Promise<void>((start, giveUp) => {
      this.#waiting.add(start);
      signal.addEventListener('abort', () => {
        this.#waiting.delete(start);
        giveUp(signal.reason);
      });
    });
  }

  #passTurnOn(): void {
    const [next] = this.#waiting;
    if (next) {
      this.#waiting.delete(next);
      next();
    } else this.#running--;
  }
}
