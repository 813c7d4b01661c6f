// Every bound that docs/evidence.md promises.

/** A larger source file is not parsed. */
export const MAX_SOURCE_BYTES = 5 << 20;
/** Of one file's diff: room for both sides of the largest file that is shown. */
export const MAX_DIFF_BYTES = 16 << 20;
/** A larger file is neither shown nor searched for imports. */
export const MAX_SHOWN_FILE_BYTES = 8 << 20;
/** Source text held in memory to find importers. */
export const MAX_TREE_BYTES = 512 << 20;

/** Of both versions of all changed lockfiles together. */
export const MAX_LOCKFILE_BYTES = 64 << 20;
/** The latest commits of a range whose messages are read. */
export const MAX_COMMITS = 100;
export const MAX_MESSAGE_BYTES = 4_000;

/** Intermediate declarations between a change and a test. */
export const MAX_HOPS = 3;
/**
 * Source parsed to look beyond the direct callers. A change that has a test already gets little more; one that has
 * none gets this much, or a share of the repository's source if that is more.
 */
export const SEARCH = { testedBytes: 32_000, untestedBytes: 200_000, untestedShare: 0.08 } as const;
/** In Python, also the declarations and methods whose users are sought for one change. */
export const PYTHON_SEARCHES = { tested: 12, untested: 100 } as const;

export const GRAPH_PATHS = 128;
export const OVERFLOW_PATHS = 8_192;
export const OVERFLOW_BYTES = 16 << 20;

export interface ExcerptLimits {
  readonly lines: number;
  readonly bytes: number;
}

export const EXCERPT: ExcerptLimits = { lines: 14, bytes: 1_200 };
export const ARCHIVE_EXCERPT: ExcerptLimits = { lines: 2_048, bytes: 300_000 };
export const ARCHIVE_BYTES = 64 << 20;
/** On each side of a line of interest, which makes a window of seven. */
export const WINDOW_RADIUS = 3;
/** A declaration, test or statement of at most this many lines is shown whole. */
export const SHORT_BODY_LINES = 12;
/** A part of a condition is of no use, so a condition is shown whole up to this many. */
export const MAX_CONDITION_LINES = 40;

/** Of each part. The least leaves room for an opening, a few rows and the way to the next part. */
export const BRIEF_BYTES = 24_000;
export const MIN_BRIEF_BYTES = 500;
export const SUMMARY_BYTES = 4_096;
export const RESPONSE_BYTES = 16_384;
export const EVIDENCE_BYTES = 15_360;
export const ENVELOPE_PATHS = 32;
export const INLINE_RESPONSE_BYTES = 32_768;
export const INLINE_INPUT_BYTES = 1 << 20;
export const PAGE_BYTES = 16_384;
