// The records of a relay's journal, as in `schemas/relay-event.schema.json`. Times are ISO 8601.
import type { SeqRange } from '../../../lib/ledger/ranges.ts';
import type { ProcessIdentity } from '../../../lib/process/identity.ts';
import type { Obstacle } from '../../../transcript/obstacle.ts';
import type { CheckKind } from '../../checks/output/tool-report.ts';
import type { GateResult } from '../../gate.ts';
import type { CheckResult } from '../../payload.ts';

export interface Agent {
  readonly harness: string;
  readonly model: string | null;
}

export interface RelaySettings {
  /** In the order in which they take over. */
  readonly agents: readonly Agent[];
  readonly headless: boolean;
  readonly allowEdits: boolean;
  readonly untilGate: boolean;
  readonly require: readonly CheckKind[];
  readonly wait: boolean;
  readonly maxLegs: number;
}

/** Why a leg began. After a `limit` another agent takes over; after a `reset` the same one goes on. */
export type LegReason = 'start' | 'limit' | 'reset' | 'context' | 'gate' | 'resume';

/** `finished` is the agent's claim. `refused` is that claim from one whose edits all failed. */
export type LegOutcome = Obstacle | 'finished' | 'question' | 'refused' | 'failed' | 'interrupted';

export type EndReason =
  | 'done'
  | 'gate_passed'
  | 'all_limited'
  | 'max_legs'
  | 'no_progress'
  | 'question'
  | 'refused'
  | 'interrupted'
  | 'failed';

/** One run of an agent. A leg has more than one where a passing fault was retried. */
export interface Attempt {
  readonly leg: number;
  readonly attempt: number;
  /** The agent's index in the settings. */
  readonly position: number;
  readonly agent: Agent;
  readonly reason: LegReason;
  /** The handoff that it goes on from. `null` where it is given the task itself. */
  readonly from: string | null;
  /** The agent's own session that it goes on in. `null` for a fresh one. */
  readonly resumes: string | null;
  readonly startedAt: string;
}

export interface Changes {
  readonly files: readonly { readonly path: string; readonly status: 'added' | 'modified' | 'deleted' }[];
  /** How many more files changed. */
  readonly omitted: number;
  /** `HEAD` has moved. */
  readonly committed: boolean;
}

export type ObservedCheck = Pick<CheckResult, 'check' | 'suite' | 'kinds' | 'result' | 'summary' | 'editedAfter'>;

/** What a session's handoff showed at one moment. */
export interface Sealing {
  readonly id: string;
  readonly sessionId: string;
  /** The turn at which the session stood. */
  readonly lastSeq: number;
  /** In this attempt the agent said or did something. */
  readonly worked: boolean;
  readonly checks: readonly ObservedCheck[];
}

export interface AttemptResult {
  readonly outcome: LegOutcome;
  /** The agent's last words, or the harness's for what stopped it. */
  readonly message: string;
  /** When the harness said that the limit is lifted. */
  readonly resetsAt: string | null;
  /** Set where the leg is to be tried again. */
  readonly retryAt: string | null;
  /** `null` where the agent left no session that can be read. */
  readonly handoff: Sealing | null;
  /** Since the leg began. */
  readonly changes: Changes;
  /** Since the relay began. `null` outside a git repository. */
  readonly allChanges: Changes | null;
  readonly gate: Pick<GateResult, 'ok' | 'reasons'> | null;
}

/** A working tree, as a commit and what differs from it. */
export interface TreeState {
  readonly head: string;
  /** A version is a mode and a blob's id, or `null` where there is no such file. */
  readonly uncommitted: readonly {
    readonly path: string;
    readonly committed: string | null;
    readonly onDisk: string | null;
  }[];
}

export interface Started {
  readonly type: 'started';
  readonly cwd: string;
  /** The user's words. `null` for a relay that goes on from a handoff. */
  readonly task: string | null;
  readonly from: { readonly id: string; readonly checks: readonly ObservedCheck[] } | null;
  readonly settings: RelaySettings;
  readonly tree: TreeState | null;
  readonly runner: ProcessIdentity;
}

export interface Resumed {
  readonly type: 'resumed';
  readonly settings: RelaySettings;
  /** More of the user's words, such as an answer. */
  readonly note: string | null;
  readonly runner: ProcessIdentity;
}

export interface Ended {
  readonly type: 'ended';
  readonly reason: EndReason;
  readonly message: string;
}

export type RelayEvent =
  | Started
  | Resumed
  | Ended
  | { readonly type: 'waiting'; readonly until: string }
  | { readonly type: 'leg_started'; readonly attempt: Attempt; readonly tree: TreeState | null }
  | { readonly type: 'agent_started'; readonly process: ProcessIdentity }
  // It repeats the attempt, so that a damaged record before it does not cost a finished leg.
  | { readonly type: 'leg_ended'; readonly attempt: Attempt; readonly result: AttemptResult }
  | { readonly type: 'repaired'; readonly lost: readonly SeqRange[]; readonly isEndUnknown: boolean };

export type TimedEvent = RelayEvent & { readonly at: string };
