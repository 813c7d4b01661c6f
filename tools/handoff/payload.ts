// The portable summary of a conversation, as in `handoff.json` and `schemas/handoff.schema.json`.
// Every `seq` is a turn of the timeline.
import type { Ending, TodoStatus } from '../transcript/turn.ts';
import type { CheckKind } from './checks/output/tool-report.ts';
import type { TimelineLoss } from './store/loss.ts';

export const PAYLOAD_FORMAT = { format: 'handoff-kit.handoff', version: 1 } as const;

export interface Said {
  readonly seq: number;
  readonly text: string;
}

export interface Reply extends Said {
  /** How many tool calls followed it. If any, it announced work, and is not the last word on it. */
  readonly callsAfter: number;
}

export type WordsKind = 'prompt' | 'answer' | 'queued' | 'slash-command' | 'shell-command';

export interface OwnWords extends Said {
  /** The part of the agent's reply that these words answer, where they mean little without it. */
  readonly asked?: Said;
  /** On a turn that an upgrade inserted, and that is so out of `seq` order: the turn that it comes after. */
  readonly follows?: number;
}

export interface UserWords extends OwnWords {
  readonly kind: WordsKind;
  /** The id of an earlier handoff, where these words, and this `seq`, are that one's. */
  readonly from?: string;
}

export interface CommandRun {
  readonly seq: number;
  readonly command: string;
  /** `null` where none was recorded. */
  readonly exitCode: number | null;
  /** The exit code is a likely 0 that the harness did not record. No check rests on it. */
  readonly presumed?: true;
}

export interface CheckResult {
  /** The check alone, such as `npm test`, or `cd web && npm test`. */
  readonly check: string;
  /** The same without its arguments. */
  readonly suite: string;
  readonly kinds: readonly CheckKind[];
  /** The whole command line that it last ran in with a known result, if ever. */
  readonly command: string;
  readonly seq: number;
  readonly result: 'passed' | 'failed' | 'unknown';
  readonly exitCode: number | null;
  /** The result rests on what it printed, since its exit code did not show. */
  readonly readFromOutput: boolean;
  /** The runner's closing words, such as `37 pass, 0 fail`. */
  readonly summary: string | null;
  /** The lines of the output that show why it failed. */
  readonly lines: readonly string[];
  readonly editedAfter: boolean;
  /** A later run whose result is unknown. */
  readonly rerunSeq?: number;
}

/** A command that is no check, failed after the last edit to code, and has not succeeded since. */
export interface FailedCommand {
  readonly seq: number;
  readonly command: string;
  readonly exitCode: number;
  readonly lines: readonly string[];
}

export interface Edit {
  readonly seq: number;
  /** Relative to the session's folder where it lies inside. `.` where a command does not show which files. */
  readonly path: string;
}

export interface TodoItem {
  readonly seq: number;
  readonly text: string;
  readonly status: TodoStatus;
  /** Open when an earlier session of the chain ended, and not updated since. */
  readonly inherited?: true;
  /** The agent has since worked on with no way to update it. */
  readonly frozen?: true;
}

export interface SubagentReport {
  readonly seq: number;
  readonly id: string;
  /** The turn in which its report reached the parent, if one did. */
  readonly reportSeq?: number;
  readonly source: string | null;
  readonly prompt: string | null;
  readonly finalText: string | null;
  readonly commands: readonly Omit<CommandRun, 'seq'>[];
  readonly filesChanged: readonly Omit<Edit, 'seq'>[];
}

export interface Plan extends Said {
  readonly file: string | null;
  /** `null` for a plan that is only proposed. */
  readonly approvedSeq: number | null;
  /** The id of an earlier handoff, where it was approved there. */
  readonly from?: string;
}

/**
 * A reply that ended a turn of the agent's, or a sub-agent's report, or a remark in mid-turn. A remark is kept if it names
 * a cause, or is among the last of a turn that was not finished.
 */
export interface Finding extends Said {
  readonly kind: 'reply' | 'remark' | 'report';
  /** What the sub-agent was asked. */
  readonly task: string | null;
}

/** Something done to the repository or its remote. The text is a commit's subject, a link, or git's own words. */
export interface Milestone extends Said {
  readonly kind: 'commit' | 'amend' | 'push' | 'opened' | 'remote' | 'branch' | 'history';
  readonly hash?: string;
  readonly branch?: string;
}

/** One of the last tool calls. The text is its command, its files or its pattern. */
export interface LastStep extends Said {
  readonly bySubagent?: true;
  readonly action: 'ran' | 'edited' | 'read' | 'searched' | 'called';
  readonly outcome: 'done' | 'failed' | 'unknown';
  readonly exitCode: number | null;
  /** The first lines that an edit put in. */
  readonly added: readonly string[];
}

export interface ChangedDeclarations {
  readonly path: string;
  readonly added: readonly string[];
  readonly edited: readonly string[];
  readonly removed: readonly string[];
}

/** A file, a pattern or a command, with its last use. */
export interface Usage extends Said {
  readonly times: number;
}

export interface ChainLink {
  readonly id: string;
  readonly harness: string;
}

/** How a handoff that was made elsewhere came here. It is added on reading, and never stored in `handoff.json`. */
export interface Imported {
  /** The name that the sender gave. */
  readonly from: string;
  readonly at: string;
  /** What stands in here for `cwd`, if that is known. */
  readonly folder: string | null;
}

export interface Payload {
  readonly format: typeof PAYLOAD_FORMAT.format;
  readonly version: typeof PAYLOAD_FORMAT.version;
  readonly id: string;
  readonly harness: string;
  readonly project: string;
  readonly title: string;
  readonly cwd: string | null;
  readonly model: string | null;
  readonly effort: string | null;
  /** As last seen. */
  readonly branch: string | null;
  readonly commit: string | null;
  readonly startedAt: string | null;
  readonly endedAt: string | null;
  readonly forkedFrom: string | null;
  readonly parentSession: string | null;
  /** The sessions that this one continues, the earliest first. */
  readonly chain: readonly ChainLink[];
  readonly imported?: Imported;

  readonly goal: string | null;
  /** Where the goal was said. `null` for one given with `--goal`. */
  readonly goalSource: Pick<UserWords, 'seq' | 'from'> | null;
  /** The work in hand: the requests below as one text, with the questions that they answer. */
  readonly currentTask: string | null;
  /** The latest request, after those that it goes back to. */
  readonly currentRequests: readonly Pick<UserWords, 'seq' | 'from'>[];
  readonly prompts: readonly OwnWords[];
  readonly decisions: readonly OwnWords[];
  readonly unanswered: readonly OwnWords[];
  readonly slashCommands: readonly OwnWords[];
  readonly userShellCommands: readonly OwnWords[];
  /** What the user said in the sessions of the chain. */
  readonly inherited: readonly UserWords[];

  readonly ending: Ending;
  readonly endingSeq: number;
  /** The harness's own words for why it stopped. */
  readonly endingNotice: string | null;
  readonly unfinishedCalls: readonly Said[];
  /** Commands of the work in hand that had not ended when the agent last looked at them. */
  readonly runningCommands: readonly Said[];
  readonly finalText: string | null;
  /** The agent's last few replies, `finalText` among them. */
  readonly lastMessages: readonly Reply[];
  readonly summary: Said | null;
  /** The plan that was last approved, and then one that was proposed after it. */
  readonly plans: readonly Plan[];
  readonly findings: readonly Finding[];
  /** Since the last request. */
  readonly lastSteps: readonly LastStep[];

  readonly todos: readonly TodoItem[];
  readonly commands: readonly CommandRun[];
  readonly checks: readonly CheckResult[];
  /** How many runs are not among the checks because a later run settled them. */
  readonly settledRuns: number;
  readonly failedCommands: readonly FailedCommand[];
  readonly filesChanged: readonly Edit[];
  /** Changed in turns that were later rewound. They may remain on disk. */
  readonly filesChangedInRewoundTurns: readonly Edit[];
  /** Those among `filesChanged` that a command removed or moved away. */
  readonly filesDeleted: readonly string[];
  readonly declarations: readonly ChangedDeclarations[];
  /** This list and the next two have the most useful entries first. A changed file is not also listed as read. */
  readonly filesRead: readonly Usage[];
  readonly searches: readonly Usage[];
  readonly commandsThatWorked: readonly Usage[];
  readonly milestones: readonly Milestone[];
  readonly lastCodeEdit: Edit | null;
  readonly subagents: readonly SubagentReport[];

  readonly metrics: { readonly turns: number; readonly toolCalls: number; readonly tokensUsed: number | null };
  readonly warnings: readonly string[];
  /** Only on a handoff that was damaged and could not be made whole. */
  readonly loss?: TimelineLoss;
  /** How many entries each bounded list has lost. They are all still in the timeline. */
  readonly omitted: {
    readonly prompts: number;
    readonly otherUserWords: number;
    readonly commands: number;
    readonly checks: number;
    /** Those among `checks` that had failed. */
    readonly failedChecks: number;
    readonly filesChanged: number;
    readonly subagents: number;
    readonly findings: number;
    readonly milestones: number;
  };
}
