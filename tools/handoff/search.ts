import path from 'node:path';
import { asKitError, KitError } from '../lib/errors/errors.ts';
import { chunksOf, openFile } from '../lib/files/byte-source.ts';
import type { Home } from '../lib/handoff-root.ts';
import { asInteger, asObject, asString, type JsonObject, tryParseJson } from '../lib/json/json.ts';
import { rangesInclude } from '../lib/ledger/ranges.ts';
import { MAX_RECORD_BYTES } from '../lib/ledger/reader.ts';
import { ellipsize, keepEnd } from '../lib/text/budget.ts';
import { linesOf } from '../lib/text/lines.ts';
import { oneLine } from '../lib/text/printable.ts';
import { type HandoffEntry, readCatalog } from './store/catalog.ts';
import { readManifest, TIMELINE, type TimelineState } from './store/manifest.ts';

const MAX_LINE_LENGTH = 200;
const LEAD_IN_LENGTH = 60;

export interface Hit {
  readonly id: string;
  readonly project: string;
  readonly seq: number;
  readonly line: string;
  readonly abandoned: boolean;
}

export interface SearchQuery {
  readonly words: readonly string[];
  readonly project?: string;
  warn(message: string): void;
}

interface Term {
  /** Matches the word in a turn's text. */
  readonly inText: RegExp;
  /** Matches it in a record's undecoded bytes, so that only records that may fit are parsed. */
  readonly inBytes: RegExp;
}

/** The turns that hold all the words, in any letter case; the most recently active handoff first. */
export function* searchHandoffs(home: Home, { words, project, warn }: SearchQuery): Generator<Hit> {
  const terms = words.flatMap((word) => word.match(/\S+/g) ?? []).map(termOf);
  if (terms.length === 0) throw new KitError('usage', 'There is nothing to search for.');
  const { handoffs, unreadable } = readCatalog(home);
  for (const { message } of unreadable) warn(message);
  for (const handoff of handoffs.filter((entry) => entry.project === (project ?? entry.project))) {
    try {
      yield* searchTimeline(handoff, terms);
    } catch (error) {
      const fault = asKitError(error);
      if (!fault) throw error;
      warn(`Skipped ${handoff.id}. ${fault.message}`);
    }
  }
}

function* searchTimeline({ id, project, folder }: HandoffEntry, terms: readonly Term[]): Generator<Hit> {
  const timeline = openFile(path.join(folder, TIMELINE));
  let state: TimelineState | undefined;
  try {
    for (const { bytes } of linesOf(chunksOf(timeline), MAX_RECORD_BYTES)) {
      const raw = bytes?.toString('latin1') ?? '';
      if (!terms.every(({ inBytes }) => inBytes.test(raw))) continue;
      const record = asObject(tryParseJson(String(bytes)));
      const [seq = 0, text = ''] = [asInteger(record.seq), searchedText(record)];
      state ??= readManifest(folder)?.timeline;
      if (!state || seq > state.ledger.records || !terms.every(({ inText }) => inText.test(text))) continue;
      yield { id, project, seq, line: bestLine(text, terms), abandoned: !rangesInclude(state.live, seq) };
    }
  } finally {
    timeline.close();
  }
}

function searchedText({ command, text }: JsonObject): string {
  return `${asString(command) ?? ''}\n${asString(text) ?? ''}`;
}

/** The line with the most of the words, from a little before the first. */
function bestLine(text: string, terms: readonly Term[]): string {
  let best = { line: '', found: [] as number[] };
  for (const line of text.split('\n')) {
    const found = terms.map(({ inText }) => line.search(inText)).filter((position) => position >= 0);
    if (found.length > best.found.length) best = { line, found };
    if (found.length === terms.length) break;
  }
  const first = best.line.length > MAX_LINE_LENGTH ? Math.min(...best.found) : 0;
  const leadIn = keepEnd(best.line.slice(0, first), LEAD_IN_LENGTH, 'characters');
  return oneLine(`${leadIn.omitted > 0 ? '…' : ''}${ellipsize(leadIn.text + best.line.slice(first), MAX_LINE_LENGTH)}`);
}

function termOf(word: string): Term {
  const literal = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
  const asStored = (character: string): string =>
    literal(Buffer.from(JSON.stringify(character).slice(1, -1)).toString('latin1'));
  const inAnyCase = (character: string): string =>
    character < '\x80'
      ? asStored(character)
      : `(?:${[character, character.toLowerCase(), character.toUpperCase()].map(asStored).join('|')})`;
  return { inText: new RegExp(literal(word), 'iu'), inBytes: new RegExp([...word].map(inAnyCase).join(''), 'i') };
}
