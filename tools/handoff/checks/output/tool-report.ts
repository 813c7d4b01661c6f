/** A check of formatting is a `lint`. */
export type CheckKind = 'test' | 'lint' | 'types' | 'build';

/** What one tool said in a command's output. */
export interface ToolReport {
  /** As it is typed. It is known by its format alone: a clean `cargo clippy` prints just what `cargo check` does. */
  readonly tool: string;
  readonly kind: CheckKind;
  /** Any failure line means `failed`. `passed` takes a closing line too, so mere progress gives no report. */
  readonly verdict: 'passed' | 'failed' | 'nothing-ran';
  /** One short line: the tool's own closing words, summed where it printed several. */
  readonly summary: string;
  /** The lines that were read say that nothing in the run failed. Otherwise a cut could hide a failure. */
  readonly statesTotal: boolean;
  /** Typical lines of a failing run, to tell whether a filter would have let them through. */
  readonly failureSamples: readonly string[];
  /** A line that a filter must let through as well, since it fails a run whose counts look like a pass. */
  readonly failureBesideAPass?: string;
  /** A short `tail` may have left only the passes. */
  readonly closesWithPasses?: boolean;
  /** The index of the last line that the report rests on. */
  readonly lastLine: number;
}
