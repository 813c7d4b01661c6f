// What a review's ledger holds. schemas/review-event.schema.json describes the same records.
import type { FilteredFile } from '../../git/filters/settle.ts';
import type { Signature } from '../../git/signature.ts';
import type { SkippedFile } from '../../git/working-tree.ts';
import type { ProcessIdentity } from '../../lib/process/identity.ts';

export type Severity = 'blocker' | 'major' | 'minor' | 'nit';
export type NoteScope = 'evidence' | 'reflect';
export type Peer = 'reviewer' | 'implementer';

export interface Criterion {
  readonly id: string;
  readonly text: string;
}

export interface HarnessSession {
  readonly harness: string;
  readonly id: string;
}

/** How to reach an agent that runs unattended. */
export type Route = { readonly timeoutSeconds: number } & (
  | { readonly harness: string; readonly model?: string; readonly effort?: string; readonly command?: undefined }
  | { readonly command: string; readonly harness?: undefined }
);

/** The settings in force when the review began. They do not follow the config afterwards. */
export interface ReviewSettings {
  readonly maxRounds: number;
  readonly maxHandoffChars: number;
  readonly diffPerFileChars: number;
  readonly maxDeliveriesPerMinute: number;
  readonly readOnlyReviewer: boolean;
  readonly autoSummarize: boolean;
  readonly preset?: string;
}

/** All that is fixed when a review is created. Only a round's `movedTo` changes any: the branch, and a title that names it. */
export interface Terms {
  readonly id: string;
  readonly title: string;
  readonly worktree: string;
  /** The repository's common git folder, through which snapshots stay readable once the worktree has gone. */
  readonly gitFolder: string;
  readonly branch?: string;
  readonly base: { readonly id: string; readonly reason: string };
  readonly goal?: string;
  readonly focus?: string;
  readonly criteria: readonly Criterion[];
  readonly checkCommands: readonly string[];
  /** The commands here have lost a secret to redaction, so the ones to run are kept elsewhere. */
  readonly hasSecretCommands: boolean;
  readonly files: readonly string[];
  readonly parent?: string;
  readonly handoff?: string;
  readonly developerSession?: HarnessSession;
  readonly reviewer?: Route;
  readonly settings: ReviewSettings;
  /** Never stored. Who sent it, if it began on another machine. */
  readonly arrivedFrom?: string;
  /** Never stored. The id in its ledger, if it is kept beside a review that has that id and another history. */
  readonly startedAs?: string;
}

export interface CheckResult {
  readonly command: string;
  readonly passed: boolean;
  /** `null` where it was not run. */
  readonly exitCode: number | null;
  /** In words: `exit 1`, `timed out after 600 s`, `not run: …`. */
  readonly outcome: string;
  readonly durationMs: number;
  /** The end of what it printed. */
  readonly output: string;
}

export interface ChangedFile {
  readonly path: string;
  readonly oldPath?: string;
  readonly status: 'added' | 'modified' | 'deleted' | 'renamed';
  readonly linesAdded: number;
  readonly linesRemoved: number;
}

export interface Resolution {
  readonly finding: string;
  readonly note?: string;
}

/** What the developer hands over for one round. */
export interface Submission {
  readonly round: number;
  /** The snapshot, and the commit or earlier snapshot that this round's changes are counted from. */
  readonly tree: string;
  readonly from: string;
  /** While the working tree has this signature, it is that snapshot. */
  readonly signature?: Signature;
  /** The file under the review's folder that holds the snapshot's objects. */
  readonly pack: { readonly file: string; readonly sha256: string; readonly indexSha256: string };
  readonly changedFiles: readonly ChangedFile[];
  readonly skippedFiles: readonly SkippedFile[];
  /** Absent where there are none. */
  readonly filteredFiles?: readonly FilteredFile[];
  readonly checks: readonly CheckResult[];
  readonly resolutions: readonly Resolution[];
  readonly forced: boolean;
  /** The review's branch from this round on, where it differs from the round before. `null` is a detached `HEAD`. */
  readonly movedTo?: string | null;
  readonly brief: string;
  /** Parts 2 and on of the brief, where the change does not fit the first. */
  readonly laterParts?: readonly string[];
  /** Never stored. The snapshot is of another machine's files. */
  readonly isFromElsewhere?: boolean;
}

/** A finding as a reviewer writes it. */
export interface FindingInput {
  readonly severity: Severity;
  readonly expected: string;
  readonly actual: string;
  readonly file?: string;
  readonly line?: number;
  /** The last of several lines. */
  readonly endLine?: number;
  readonly criterion?: string;
  readonly fix?: string;
  readonly evidence?: string;
}

export interface VerifiedCriterion {
  readonly id: string;
  readonly criterion: string;
  readonly evidence: string;
}

/** What a repair found, and what it could not bring back. */
export interface ReviewRepair {
  /** The first fault that was found. */
  readonly damage: string;
  /** Those that were damaged, and those that make no sense without them. */
  readonly lostEvents: number;
  /** The head was lost, so nothing says whether more events followed. */
  readonly isEndUnknown: boolean;
  /** Where the head said that the review stood, if the events that are left do not lead there. */
  readonly stoodAt?: { readonly status: string; readonly round: number };
  /** The rounds whose snapshot is gone. */
  readonly lostSnapshots: readonly number[];
  /** The commands that hold a secret are gone. */
  readonly lostCommands: boolean;
  /** The folder with the files as they were, from the review's own. */
  readonly keptIn: string;
}

export type EventBody =
  | { readonly type: 'started'; readonly terms: Terms; readonly submission: Submission }
  | { readonly type: 'revised'; readonly submission: Submission }
  | { readonly type: 'claimed'; readonly checkout: string; readonly expiresAt: string }
  | { readonly type: 'released' }
  | { readonly type: 'passed'; readonly notes: string; readonly criteriaVerified: readonly VerifiedCriterion[] }
  | {
      readonly type: 'failed';
      readonly notes: string;
      readonly findings: readonly (FindingInput & { readonly id: string })[];
      readonly reopened: readonly string[];
    }
  | { readonly type: 'waived'; readonly finding: string; readonly note: string }
  | { readonly type: 'noted'; readonly scope: NoteScope; readonly text: string }
  | { readonly type: 'feedback_sent' }
  | { readonly type: 'delivered'; readonly to: Peer; readonly process?: ProcessIdentity }
  | {
      readonly type: 'answered';
      readonly by: Peer;
      readonly round: number;
      readonly ok: boolean;
      /** What the peer said, or why it failed. */
      readonly text: string;
      readonly session?: HarnessSession;
    }
  | { readonly type: 'completed'; readonly tree: string }
  | { readonly type: 'closed' }
  | { readonly type: 'reopened' }
  | { readonly type: 'repaired'; readonly repair: ReviewRepair };

/** Who acts, and when (ISO 8601). Rules read the time from here and never from a clock. */
export interface Act {
  readonly actor: string;
  readonly at: string;
}

export type ReviewEvent = EventBody & Act;
