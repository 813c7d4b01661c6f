export type TurnClass = 'USER' | 'AGENT' | 'THOUGHT' | 'TOOL' | 'OTHER';

export const CLASS_OF_KIND = {
  /** What the person wrote to the agent. */
  prompt: 'USER',
  /** The person's choice, with the question that the agent asked. */
  answer: 'USER',
  /** Typed while the agent worked, and never delivered to it. */
  queued: 'USER',
  /** `/name arguments`. */
  'slash-command': 'USER',
  /** A command that the person ran in the harness's shell mode. */
  'shell-command': 'USER',
  message: 'AGENT',
  reasoning: 'THOUGHT',
  call: 'TOOL',
  result: 'TOOL',
  /** A machine-written summary of earlier turns. */
  summary: 'OTHER',
  /** The harness speaking: an error, a limit, an interruption. */
  notice: 'OTHER',
  /** Text that the harness injected, often in the user's role. */
  context: 'OTHER',
  /** The task that a parent agent gave to this sub-agent. */
  delegation: 'OTHER',
  /** The prompt with which this session was started as the continuation of another. */
  continuation: 'OTHER',
  /** Points at a sub-agent's own log. */
  subagent: 'OTHER',
} as const satisfies Record<string, TurnClass>;

export type TurnKind = keyof typeof CLASS_OF_KIND;

export const ENDINGS = [
  'finished',
  'rate_limit',
  'error',
  'interrupted',
  'mid_call',
  'mid_turn',
  'unanswered',
] as const;

export type Ending = (typeof ENDINGS)[number];

export type TodoStatus = 'pending' | 'in_progress' | 'completed';

export interface Todo {
  readonly text: string;
  readonly status: TodoStatus;
}

/** One item's creation or change, in harnesses that keep their list item by item. */
export interface TodoChange {
  readonly id?: string;
  readonly text?: string;
  readonly status?: TodoStatus | 'deleted';
}

/** A step in the life of a plan. What it leaves out stays as the step before had it. */
export interface PlanChange {
  readonly status: 'proposed' | 'approved' | 'rejected';
  readonly text?: string;
  readonly file?: string;
}

/** A sub-agent's last word, as its parent received it. */
export interface Report {
  /** What it was asked, in a few words. */
  readonly task?: string;
  /** The ids of the sub-agents whose report it is, where their pointers neither follow it nor name the same task. */
  readonly agents?: readonly string[];
  /** Only where the report is not the whole text of the turn. */
  readonly text?: string;
}

export interface Subagent {
  readonly id: string;
  /** The sub-agent's log, where it is a file that `handoff build --source` reads. */
  readonly source?: string;
}

/**
 * What a tool did. A `call` states its intent, which counts only once a `result` with the same `callId` says that it
 * did not fail. A `result` may add to its call's facts, or state them all where no call was recorded.
 */
export interface ToolFacts {
  readonly tool?: string;
  readonly callId?: string;
  /** It is a sub-agent's, in a harness that writes those into the parent's log. */
  readonly bySubagent?: true;
  /** A shell command line. */
  readonly command?: string;
  /** Where the command ran, if the harness says. It is stored as a `cd` before the command. */
  readonly folder?: string;
  /** The language of `command`, where that is not a POSIX shell's. */
  readonly shell?: 'powershell';
  /** On a result: the command had not ended, and this is its output so far. */
  readonly running?: true;
  /** On a result: the file to which a command in the background writes its output. */
  readonly outputFile?: string;
  /** On a result: its text, `exitCode` and `running` are about the command that this earlier call started. */
  readonly outputOf?: string;
  /** Only where the harness recorded it: absent for an interrupted, refused or background command. */
  readonly exitCode?: number;
  /** In place of `exitCode`. `nonzero` is certain. `presumed_zero` is only likely, and never counts as a check's pass. */
  readonly unstatedExit?: 'nonzero' | 'presumed_zero';
  readonly failed?: boolean;
  /** Files created, changed or deleted: absolute, or relative to the session's folder. */
  readonly files?: readonly string[];
  /** Files that a file tool was asked to read. */
  readonly reads?: readonly string[];
  /** The whole todo list. */
  readonly todos?: readonly Todo[];
  readonly todoChange?: TodoChange;
}

export interface Turn extends ToolFacts {
  readonly kind: TurnKind;
  /** For a call, its arguments. */
  readonly text: string;
  /** ISO 8601. */
  readonly ts?: string;
  /** How the session ended if no later turn carries on. Set it where the turn's kind does not tell. */
  readonly ending?: Ending;
  readonly subagent?: Subagent;
  readonly plan?: PlanChange;
  readonly report?: Report;
  /** From here on the agent has no way to update its todos. */
  readonly freezesTodos?: true;
}

/** What a transcript says about itself. */
export interface SessionInfo {
  id?: string;
  harness?: string;
  cwd?: string;
  thread?: string;
  title?: string;
  /** `provider/model` where the harness has providers. */
  model?: string;
  effort?: string;
  branch?: string;
  /** When the recorded branch last changed, in a harness that records it more than once. */
  branchChangedAt?: string;
  commit?: string;
  forkedFrom?: string;
  /** Set in a sub-agent's log. */
  parentSession?: string;
  /** The version of the format that the source states, where that is later than any that the reader knows. */
  unknownVersion?: string;
  /** Input, cached and output tokens over the whole session. */
  tokensUsed?: number;
}
