const MARKER_CHARACTERS = 2_000;
/** A long result is cut, and this note follows its end. */
const SPILL_NOTE = /\n\n\([^\n]*Full formatted result stored at: [^\n]*\)$/;
const EXIT_MARKER = /(?:^|\n)\[exit code: (-?\d+)\]$/;
const STOPPED_MARKER = /(?:^|\n)\[(?:timed out after|killed by signal:) [^\n]*\](?:\n\[exit code: \w+\])?$/;
/** A shell that lasts between calls has its own words for dying and for timing out. */
const SHELL_DIED = /\n\[shell (?:exited|killed by signal)[^\n]*\]/;
const SHELL_TIMED_OUT = /^Your command timed out after \d+ seconds/;

/** A command's exit code is stored only as a last line of its output, and success not at all. */
export function exitCodeIn(output: string): number | undefined {
  const end = output.slice(-MARKER_CHARACTERS).trimEnd().replace(SPILL_NOTE, '').trimEnd();
  if (SHELL_TIMED_OUT.test(output) || STOPPED_MARKER.test(end) || SHELL_DIED.test(`\n${end}`)) return undefined;
  return Number(EXIT_MARKER.exec(end)?.[1] ?? 0);
}
