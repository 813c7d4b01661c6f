export const WORKER_STATUSES = ['complete', 'partial', 'failed'] as const;

export type WorkerStatus = (typeof WORKER_STATUSES)[number];

/** What the worker says that it spent. */
export interface WorkerUsage {
  readonly tokensUsed: number;
  readonly toolCallCount: number;
  readonly durationMs: number;
}

/** What git shows. */
export interface ChangeMetrics {
  readonly linesAdded: number;
  readonly linesRemoved: number;
  readonly filesCreated: number;
  /** Files that were there before: edited, renamed or deleted. */
  readonly filesModified: number;
}

/** `status` and `summary` are the worker's claim; the files, the diff and their counts are observed. */
export interface WorkerResult {
  readonly taskId: string;
  readonly status: WorkerStatus;
  readonly summary: string;
  readonly diff: string;
  readonly filesChanged: readonly string[];
  readonly concerns: readonly string[];
  readonly suggestions: readonly string[];
  readonly metrics: ChangeMetrics & WorkerUsage;
}

export interface WorkerResultOptions {
  /** A folder of the repository; the current one unless given. */
  readonly cwd?: string;
  /** The environment that git runs in; this process's unless given. */
  readonly env?: Readonly<Record<string, string | undefined>>;
  /** Commits since this ref count too. Without it, only uncommitted work does. */
  readonly base?: string;
  /** Fills `diff` with the whole unified diff, secrets redacted. */
  readonly diff?: boolean;
  readonly concerns?: readonly string[];
  readonly suggestions?: readonly string[];
}
