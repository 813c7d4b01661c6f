// Whether a file holds what a session wrote into it. A record has only fragments, and a formatter may have run since, so
// text is compared without its layout.
import type { RecordedEdit } from './recorded-edits.ts';

/** What formatters add, drop or swap. */
const LAYOUT = /[\s"'`,;]+/g;
/** Linters add and drop their own notes there. */
const TRAILING_COMMENT = /(?<=\S)[ \t]+(?:\/\/|# ).*/;
/** A lone bracket is found in any file. A redacted line is found in none. */
const TELLING = /^(?!.*\[REDACTED).*[\p{L}\p{N}]/u;
/** Of one edit. So many tell as much as all would. */
const MAX_LINES = 200;

export interface Presence {
  /** The turns of the edits that the file lacks. */
  readonly missing: readonly number[];
  /** How many edits could be looked for: those whose text is known, and that no later one has written over. */
  readonly compared: number;
}

type Verdict = 'present' | 'not-found' | 'as-before';

interface Change {
  readonly seq: number;
  readonly before: string;
  readonly after: string;
  readonly added: readonly string[];
  readonly removed: readonly string[];
}

export function presenceOf(edits: readonly RecordedEdit[], content: string): Presence {
  const text = bare(content);
  // An edit that replaces nothing writes the whole file, and one with no text may have done anything.
  const start = edits.findLastIndex(({ before }) => before === '');
  const changes = edits.slice(Math.max(0, start)).map(changeOf);
  const verdicts = changes.map((change, index) => verdictOn(change, changes.slice(index + 1), text));
  // If a later edit is present, an earlier one that is not found was probably changed by a tool that left no record.
  const lastPresent = verdicts.lastIndexOf('present');
  const isMissing = (index: number): boolean =>
    verdicts[index] === 'as-before' || (verdicts[index] === 'not-found' && index > lastPresent);
  return {
    missing: changes.filter((_, index) => isMissing(index)).map(({ seq }) => seq),
    compared: verdicts.filter((verdict) => verdict !== undefined).length,
  };
}

/** `undefined` where nothing is left of it to look for. */
function verdictOn(change: Change, later: readonly Change[], text: string): Verdict | undefined {
  const { before, after, added, removed } = change;
  const standing = added.filter((line) => !later.some((next) => overlaps(line, next.removed)));
  const gone = removed.filter((line) => !later.some((next) => overlaps(line, next.added)));
  // The new lines may also stand elsewhere in the file, or be a part of the old ones. So the old text as a whole
  // decides.
  const hasOldText = gone.length > 0 && gone.length === removed.length && text.includes(before);
  if (hasOldText && before !== after && (before.includes(after) || !text.includes(after))) return 'as-before';
  if (standing.length === 0) return gone.some((line) => !text.includes(line)) ? 'present' : undefined;
  return 2 * standing.filter((line) => text.includes(line)).length > standing.length ? 'present' : 'not-found';
}

/** An edit may quote only a part of a line. */
function overlaps(line: string, others: readonly string[]): boolean {
  return others.some((other) => line.includes(other) || other.includes(line));
}

function changeOf({ seq, before, after }: RecordedEdit): Change {
  const [old, now] = [linesOf(before), linesOf(after)];
  return {
    seq,
    before: bare(before),
    after: bare(after),
    added: [...now].filter((line) => !old.has(line)).slice(0, MAX_LINES),
    removed: [...old].filter((line) => !now.has(line)).slice(0, MAX_LINES),
  };
}

function linesOf(text: string): Set<string> {
  const lines = text.split('\n').map((line) => bare(line.replace(TRAILING_COMMENT, '')));
  return new Set(lines.filter((line) => TELLING.test(line)));
}

function bare(text: string): string {
  return text.replace(LAYOUT, '');
}
