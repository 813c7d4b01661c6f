import type { Call } from '../cli/verb.ts';

/** An executable that is given this word alone reads a `Task` from stdin. It is no part of the public interface. */
export const TASK_FLAG = '--task-from-stdin';

/** It travels as JSON on stdin, where no text is too long, shows in a process list, or is taken for an option. */
export interface Task extends Call {
  readonly verb: string;
  /** The verb's stdin. */
  readonly input?: string;
  /** Prints the whole outcome as JSON, in the place of its `json` field. */
  readonly wholeOutcome?: boolean;
}
