import type { CheckKind } from './tool-report.ts';

/** What a line can say, in the order in which a tool's patterns are tried on it. */
export const MEANINGS = [
  'failed',
  'nothingRan',
  'passed',
  'partPassed',
  'failure',
  'sharedFailure',
  'counts',
  'starts',
  'marks',
] as const;

export type Meaning = (typeof MEANINGS)[number];

/** How one tool prints. Every pattern starts with `^` and has no flags, so that all can be joined into one screen. */
export interface ToolFormat {
  readonly tool: string;
  readonly kind: CheckKind;
  /** A closing line of a run that failed. */
  readonly failed?: readonly RegExp[];
  /** A closing line of a run that found nothing to check. */
  readonly nothingRan?: readonly RegExp[];
  /** A closing line which says that nothing in the run failed. */
  readonly passed?: readonly RegExp[];
  /** A closing line that names no failure, though another line of the same run could. */
  readonly partPassed?: readonly RegExp[];
  /** One failing test, or one finding. */
  readonly failure?: readonly RegExp[];
  /** A failure in words that other programs use too. It counts only beside another line of this tool. */
  readonly sharedFailure?: readonly RegExp[];
  /** The other lines of a summary that takes several. Even when empty, it says that the summary does. */
  readonly counts?: readonly RegExp[];
  /** Printed once at the start of a run. With more of these than summaries, a run never finished. */
  readonly starts?: readonly RegExp[];
  /** Says nothing of the result, only that this tool ran. */
  readonly marks?: readonly RegExp[];
  /** Its word for a pass is so common that it means one only beside its `counts`. */
  readonly needsCounts?: boolean;
  /** Whether its lines show a whole run, where no closing line can. Without that, only a failure is reported. */
  readonly isComplete?: (lines: readonly string[]) => boolean;
  /** Tools that run this one, or print like it. If one of them gives the same verdict, only its report is kept. */
  readonly yieldsTo?: readonly string[];
  /** Sums up closing lines that are printed once for each package or binary. */
  readonly sum?: (closingLines: readonly string[]) => string;
  readonly failureSamples: readonly string[];
  /** The one line that tells of a failure outside any test, beside counts that look like a pass. */
  readonly failureBesideAPass?: string;
  /** It counts its failures above its passes, so a short `tail` shows only the passes. */
  readonly closesWithPasses?: boolean;
}
