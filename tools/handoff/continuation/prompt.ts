import { fitDiff } from '../../git/diff-text.ts';
import { KitError } from '../../lib/errors/errors.ts';
import type { Home } from '../../lib/handoff-root.ts';
import { redact } from '../../lib/redaction/redact.ts';
import { cutMiddle, keepLines } from '../../lib/text/budget.ts';
import { blockQuote, codeBlock } from '../../lib/text/markdown.ts';
import { printable } from '../../lib/text/printable.ts';
import { loadTemplate } from '../../lib/text/template.ts';
import { count, withCommas } from '../../lib/text/wording.ts';
import { renderBrief } from '../brief/brief.ts';
import type { Payload } from '../payload.ts';
import { ESCAPES_NOTICE } from './escapes.ts';
import { END_MARKER, markerLine, type Origin, SUPPLEMENT_HEADING } from './marker.ts';
import type { RecentTurns } from './native-history.ts';
import type { RepositoryNow } from './repository-now.ts';

export const MAX_NOTE_CHARS = 4000;
/** Shares of the cap. The brief comes first, and the diff has what is left: the next agent can run `git diff`. */
const LIST_SHARE = 0.08;
const SUMMARY_SHARE = 0.1;
const MIN_DIFF_CHARS = 300;
const DIFF_FRAME_CHARS = 60;
const NO_ROOM_FOR_DIFF = 'There is no room for them here: see git diff HEAD.';

export interface PromptSources {
  readonly origin: Origin;
  readonly payload: Payload;
  readonly briefBytes: number;
  /** What the sessions before this one committed and changed. */
  readonly earlier: readonly string[];
  readonly repository: RepositoryNow;
  readonly summary: string | undefined;
  /** The turns that follow the prompt, in a native session. */
  readonly recent: RecentTurns | undefined;
}

export interface PromptOptions {
  readonly note?: string;
  /** More text of our own. It stands last within the frame, so that it is not handed on as the user's. */
  readonly addendum?: string;
  /** The target's way of making quoted text inert. It adds characters, so it is applied within the cap. */
  neutralise?(text: string): string;
}

/** At most `maxHandoffChars` long, and then the addendum and the user's note. */
export function renderPrompt(
  home: Home,
  sources: PromptSources,
  { note, addendum, neutralise = (text) => text }: PromptOptions = {},
): string {
  const cap = home.config.settings.maxHandoffChars;
  const framed = (body: string): string => `${markerLine(sources.origin)}\n${body}\n${END_MARKER}\n`;
  const room = cap - framed('').length;
  const added = supplement(note);
  const ours = addendum ? `\n${addendum}` : '';
  const [inertNote, inertOurs] = [neutralise(added), neutralise(ours)];
  // What is made inert grows by an amount that depends on what is shown, so the size is found by trying.
  for (let size = room; ; ) {
    const plain = cutMiddle(renderBody(home, sources, size), size, 'characters').text;
    const inert = neutralise(plain);
    const isUnescaped = inert === plain && inertNote === added && inertOurs === ours;
    const body = isUnescaped ? plain : `${inert}\n${ESCAPES_NOTICE}`;
    if (body.length <= room || plain === '') return framed(body + inertOurs) + inertNote;
    size = Math.floor((plain.length * room) / body.length);
  }
}

export function checkNote(note: string | undefined): void {
  const length = [...(note ?? '')].length;
  if (length <= MAX_NOTE_CHARS) return;
  throw new KitError(
    'usage',
    `The note has ${withCommas(length)} characters; at most ${withCommas(MAX_NOTE_CHARS)} are allowed.`,
  );
}

export function supplement(note: string | undefined): string {
  checkNote(note);
  return note?.trim() ? `\n${SUPPLEMENT_HEADING}\n${printable(redact(note)).trim()}\n` : '';
}

function renderBody(home: Home, sources: PromptSources, room: number): string {
  const { payload, briefBytes, earlier, repository, summary, recent } = sources;
  const template = loadTemplate('continuation.md', home);
  const [place = '', ...changed] = repository.state;
  const fixed = {
    imported: payload.imported ? 'yes' : '',
    history: recent ? describeHistory(recent) : '',
    earlier: listWithin(earlier, room * LIST_SHARE, 'their handoffs'),
    repository: `${place}\n${listWithin(changed, room * LIST_SHARE, 'git status')}`.trimEnd(),
    drift: listWithin(repository.drift.lines, room * LIST_SHARE, 'git log and git status') || 'None seen.',
    summary: summary ? blockQuote(cutMiddle(summary, room * SUMMARY_SHARE, 'characters').text) : '',
  };
  const leastDiff = repository.diffs.length > 0 ? NO_ROOM_FOR_DIFF : '';
  const roomAfter = (brief: string): number => room - template({ ...fixed, brief, diff: leastDiff }).length;
  const brief = renderBrief(payload, Math.min(briefBytes, roomAfter('')), home, repository.drift);
  const maxChars = roomAfter(brief) - DIFF_FRAME_CHARS;
  const hasDiff = repository.diffs.length > 0 && maxChars >= MIN_DIFF_CHARS;
  const limits = { maxChars, perFileChars: home.config.settings.diffPerFileChars };
  return template({
    ...fixed,
    brief,
    diff: hasDiff ? codeBlock(fitDiff(repository.diffs, limits).text, 'diff') : leastDiff,
  });
}

function describeHistory({ turns, omitted }: RecentTurns): string {
  const leftOut = omitted > 0 ? ` The record above stands in for ${count(omitted, 'earlier turn')}.` : '';
  return `The earlier session follows as this one's history: ${count(turns.length, 'turn')}.${leftOut}`;
}

function listWithin(lines: readonly string[], maxChars: number, command: string): string {
  const { text, omittedLines } = keepLines(redact(lines.join('\n')), maxChars, 'characters');
  return omittedLines === 0 ? text : `${text}- ${count(omittedLines, 'more line')} not shown: see ${command}.`;
}
