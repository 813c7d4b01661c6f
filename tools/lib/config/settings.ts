import type { RedactionSettings } from '../redaction/own-rules.ts';

export interface ReviewerSettings {
  readonly harness?: string;
  readonly model?: string;
  readonly effort?: string;
  readonly preset?: string;
}

export interface SyncSettings {
  readonly remote?: string;
  readonly projects?: readonly string[];
}

export interface Settings {
  readonly project?: string;
  readonly checks: readonly string[];
  readonly maxHandoffChars: number;
  readonly diffPerFileChars: number;
  readonly maxRounds: number;
  readonly maxDeliveriesPerMinute: number;
  readonly reviewer: ReviewerSettings;
  readonly readOnlyReviewer: boolean;
  readonly autoContinue: boolean;
  readonly autoSummarize: boolean;
  readonly autoCapture: boolean;
  readonly redaction?: RedactionSettings;
  readonly sync?: SyncSettings;
}

export const DEFAULT_SETTINGS: Settings = {
  checks: [],
  maxHandoffChars: 30_000,
  diffPerFileChars: 6_000,
  maxRounds: 3,
  maxDeliveriesPerMinute: 6,
  reviewer: {},
  readOnlyReviewer: true,
  autoContinue: false,
  autoSummarize: false,
  autoCapture: false,
};

/** A cloned repository is other people's text: it may not pick or weaken the reviewer, or switch on automation. */
export const USER_ONLY_SETTINGS: readonly (keyof Settings)[] = [
  'maxDeliveriesPerMinute',
  'reviewer',
  'readOnlyReviewer',
  'autoContinue',
  'autoSummarize',
  'autoCapture',
  // An exception would lay secrets bare, and a pattern could hide code from its reviewer.
  'redaction',
  // It says what leaves the machine, and where to.
  'sync',
];
