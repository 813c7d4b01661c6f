import { ellipsize } from '../../../lib/text/budget.ts';
import { lineRoles, type Role } from './line-roles.ts';
import { shownLines, withoutPrefixes } from './output-lines.ts';

const MAX_LINES = 12;
const MAX_LINE_LENGTH = 200;
const MAX_EXPLAINED = 4;
const LINES_OF_DETAIL = 3;
const MAX_ACCOUNT_LENGTH = 200;

/** Bun and GoogleTest print a test's name after the details of its failure, as `go test -v` does. */
const FOLLOWS_ITS_ACCOUNT = /^(?:\(fail\) |✗ .*\]$|\[ {2}FAILED {2}\])/;
const GO_TEST_NAME = /^\s*--- FAIL: /;
const GO_TEST_MESSAGE = /^\s+\w+_test\.go:\d+: |^panic: /;
const HINTS_AT_FAILURE =
  /\b(?:fail(?:s|ed|ing|ures?)?|errors?|expected|received|actual|want|got|should|assert\w*|cannot|mismatch|not found|timed? ?out)\b/i;

interface Line {
  readonly index: number;
  readonly text: string;
  readonly role: Role;
}

/** The few lines of a failed check's output that show what failed and why, in their order. Else its last lines. */
export function failureLines(output: string): string[] {
  const shown = shownLines(output);
  const texts = withoutPrefixes(shown);
  const lines = lineRoles(texts)
    .map((role, index): Line => ({ index, text: texts[index] ?? '', role }))
    .filter(({ role }) => role !== 'noise');
  const wanted = distinct(mostTellingFirst(lines)).slice(0, MAX_LINES);
  const chosen = wanted.length > 0 ? wanted : lines.slice(-MAX_LINES);
  return chosen
    .sort((one, other) => one.index - other.index)
    .map(({ index }) => ellipsize(shown[index] ?? '', MAX_LINE_LENGTH));
}

function mostTellingFirst(lines: readonly Line[]): Line[] {
  const ofRole = (...roles: Role[]): Line[] => lines.filter(({ role }) => roles.includes(role));
  const failures = distinct(ofRole('name', 'finding'));
  const explained = failures.slice(0, MAX_EXPLAINED);
  const details = explained.map((failure) => detailOf(failure, lines));
  const counted = ofRole('closing').filter(({ text }) => /\d/.test(text));
  const closings = counted.length > 0 ? counted : ofRole('closing');
  const hasDetail = details.some((detail) => detail.length > 0) || explained.some(({ role }) => role === 'finding');
  // Tests log errors too, so lines that belong to no failure are a last resort.
  const loose = hasDetail ? [] : looseReasons(ofRole('reason'), ofRole('other'));
  return [
    ...explained,
    ...(details[0] ?? []),
    ...details.flatMap((detail) => detail.slice(0, 1)),
    ...closings.slice(0, 1),
    ...loose.slice(0, LINES_OF_DETAIL),
    ...failures,
    ...details.flat(),
    ...loose,
    ...closings,
  ];
}

/** The lines that say why one test failed. */
function detailOf(failure: Line, lines: readonly Line[]): Line[] {
  const at = lines.indexOf(failure);
  if (failure.role === 'finding') return fileAbove(failure, lines.slice(0, at));
  const below = accountIn(lines.slice(at + 1, at + 1 + MAX_ACCOUNT_LENGTH));
  const above = accountIn(lines.slice(Math.max(0, at - MAX_ACCOUNT_LENGTH), at).reverse()).reverse();
  if (GO_TEST_NAME.test(failure.text)) return goMessages(below) ?? goMessages(above) ?? [];
  const account = FOLLOWS_ITS_ACCOUNT.test(failure.text) ? above : below;
  // A reason often goes on in the next line, and some tools give none that can be told by its words.
  const firstReason = account.findIndex(({ role }) => role === 'reason');
  const fromThere = account.slice(Math.max(0, firstReason));
  const reasons = fromThere.filter(({ role }) => role === 'reason');
  return distinct([...reasons, ...fromThere]).slice(0, LINES_OF_DETAIL + (reasons.length > 1 ? 1 : 0));
}

/** ESLint indents its findings under the name of their file. */
function fileAbove(finding: Line, above: readonly Line[]): Line[] {
  return finding.text.startsWith(' ') ? above.filter(({ text }) => !text.startsWith(' ')).slice(-1) : [];
}

function accountIn(neighbours: readonly Line[]): Line[] {
  const end = neighbours.findIndex(({ role }) => role !== 'reason' && role !== 'other');
  return neighbours.slice(0, end < 0 ? undefined : end);
}

/** Go prints a test's logging just as it does its errors, which mostly come last. */
function goMessages(account: readonly Line[]): Line[] | undefined {
  const messages = account.filter(({ text }) => GO_TEST_MESSAGE.test(text));
  const likely = account.filter((line) => line.role === 'reason' || (GO_TEST_MESSAGE.test(line.text) && hints(line)));
  return messages.length === 0 ? undefined : (likely.length > 0 ? likely : messages).slice(-LINES_OF_DETAIL);
}

/** A log repeats one message with other numbers in it. */
function looseReasons(reasons: readonly Line[], others: readonly Line[]): Line[] {
  const likeliest = [reasons, others.filter(hints)].find((lines) => lines.length > 0) ?? others.slice(-MAX_LINES);
  return distinct(likeliest, (text) => text.replace(/\d+/g, ''));
}

function hints({ text }: Line): boolean {
  return HINTS_AT_FAILURE.test(text);
}

function distinct(lines: readonly Line[], wordingOf = (text: string): string => text.trim()): Line[] {
  const firstOf = new Map<string, Line>();
  for (const line of lines) {
    const wording = wordingOf(line.text);
    if (!firstOf.has(wording)) firstOf.set(wording, line);
  }
  return [...firstOf.values()];
}
