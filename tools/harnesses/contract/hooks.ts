import type { JsonObject } from '../../lib/json/json.ts';
import type { Surroundings } from '../../lib/places/user-folders.ts';

/** How a harness talks to a command hook that runs before each tool call. */
export interface HarnessHooks {
  /** Throws where the payload is not a tool call that can be understood. */
  readToolCall(payload: JsonObject): ToolCall;
  /** For a harness that also runs the hooks in another's settings: its call, if the payload is one of those. */
  readGuestCall?(payload: JsonObject): ToolCall | undefined;
  /** Whether the harness really stops to ask. Where it does not, the answer must be a denial. */
  readonly canAsk: boolean;
  /** The JSON that makes the harness obey, printed with exit code 0. */
  objection(decision: 'ask' | 'deny', reason: string): JsonObject;
  /** The harness's plan, memory and skill folders, which it must be free to use. `*` stands for one path segment. */
  ownFolders(surroundings: Surroundings): string[];
  /** Files and folders, the user's and the project's, whose change could switch the hook off. */
  settingsPaths(surroundings: Surroundings): string[];
}

export interface ToolCall {
  readonly tool: string;
  readonly cwd?: string;
  readonly sessionId?: string;
  readonly action: ToolAction;
}

/** Paths are as the agent wrote them: absolute, or relative to the call's `cwd`. */
export type ToolAction =
  | { readonly type: 'shell'; readonly command: string; readonly shell?: 'powershell' }
  | { readonly type: 'files'; readonly reads: readonly string[]; readonly writes: readonly string[] }
  /** A tool that is known to touch neither files nor the outside, such as a todo list. */
  | { readonly type: 'inert' }
  | { readonly type: 'unknown' };
