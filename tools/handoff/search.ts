import { asKitError, KitError } from '../lib/errors/errors.ts';
import { chunksOf, openFile } from '../lib/files/byte-source.ts';
import type { Home } from '../lib/handoff-root.ts';
import { asInteger, asString, type JsonObject } from '../lib/json/json.ts';
import { rangesInclude } from '../lib/ledger/ranges.ts';
import { MAX_RECORD_BYTES } from '../lib/ledger/reader.ts';
import { salvageLedger } from '../lib/ledger/salvage.ts';
import { isCorrupt } from '../lib/seal/seal.ts';
import { lineAround } from '../lib/text/line-around.ts';
import { linesOf } from '../lib/text/lines.ts';
import { hashIntactTimeline } from './build/up-to-date.ts';
import { type HandoffEntry, readCatalog } from './store/catalog.ts';
import { locateHandoff } from './store/locate.ts';
import { lossNotice } from './store/loss.ts';
import { TIMELINE } from './store/manifest.ts';
import { fileOf, type View, withView } from './store/view.ts';

/** The classes of turns, in lower case. */
export const SPEAKERS = ['user', 'agent', 'thought', 'tool', 'other'] as const;

export type Speaker = (typeof SPEAKERS)[number];

export interface Hit {
  readonly id: string;
  readonly project: string;
  readonly seq: number;
  readonly speaker: Speaker;
  readonly line: string;
  readonly abandoned: boolean;
  /** Only on a turn that a repair has kept and could not check. */
  readonly unproven?: true;
}

export interface SearchQuery {
  readonly words: readonly string[];
  readonly project?: string;
  /** Only in the handoff that this names. */
  readonly session?: string;
  readonly speaker?: Speaker;
  warn(message: string): void;
}

interface Term {
  /** Matches the word in a turn's text. */
  readonly inText: RegExp;
  /** Matches it in a record's undecoded bytes, so that only records that may fit are parsed. */
  readonly inBytes: RegExp;
}

/** The turns that hold all the words, in any letter case; the most recently active handoff first. */
export function* searchHandoffs(home: Home, query: SearchQuery): Generator<Hit> {
  const { words, project, session, speaker, warn } = query;
  const terms = words.flatMap((word) => word.match(/\S+/g) ?? []).map(termOf);
  if (terms.length === 0) throw new KitError('usage', 'There is nothing to search for.');
  const { handoffs, unreadable } = readCatalog(home);
  for (const { message } of unreadable) warn(message);
  const only = session === undefined ? undefined : locateHandoff(home, session).folder;
  const isSearched = (entry: HandoffEntry): boolean =>
    entry.project === (project ?? entry.project) && entry.folder === (only ?? entry.folder);
  for (const handoff of handoffs.filter(isSearched)) {
    try {
      for (const hit of searchHandoff(handoff, terms, warn)) if (hit.speaker === (speaker ?? hit.speaker)) yield hit;
    } catch (error) {
      const fault = asKitError(error);
      if (!fault) throw error;
      warn(`Skipped ${handoff.id}. ${fault.message}`);
    }
  }
}

function* searchHandoff(
  { id, project, folder }: HandoffEntry,
  terms: readonly Term[],
  warn: SearchQuery['warn'],
): Generator<Hit> {
  const { view, damage } = checkedView(folder);
  const { live, loss } = view.manifest.timeline;
  if (damage) warn(`Only the intact turns of ${id} are searched. ${damage}`);
  else if (loss) warn(`${id}: ${lossNotice(loss)}`);
  for (const record of damage ? intactRecords(view) : likelyRecords(view, terms)) {
    const [seq = 0, text = ''] = [asInteger(record.seq), searchedText(record)];
    const isStandIn = record.damage === 'missing' || record.damage === 'end';
    if (isStandIn || !terms.every(({ inText }) => inText.test(text))) continue;
    const speaker = SPEAKERS.find((known) => known.toUpperCase() === record.class) ?? 'other';
    const hit = { id, project, seq, speaker, line: bestLine(text, terms), abandoned: !rangesInclude(live, seq) };
    yield record.damage === 'unproven' ? { ...hit, unproven: true } : hit;
  }
}

/** Every timeline is hashed, and not only one with a hit: damage may have taken the very word that is looked for. */
function checkedView(folder: string): { view: View; damage?: string } {
  try {
    return withView(folder, (view) => {
      hashIntactTimeline(view);
      return { view };
    });
  } catch (error) {
    if (!isCorrupt(error)) throw error;
    return { view: withView(folder, (view) => view), damage: error.message };
  }
}

function* likelyRecords(view: View, terms: readonly Term[]): Generator<JsonObject> {
  const timeline = openFile(fileOf(view, TIMELINE));
  try {
    for (const { bytes } of linesOf(chunksOf(timeline, 0, view.manifest.timeline.ledger.bytes), MAX_RECORD_BYTES)) {
      const raw = bytes?.toString('latin1') ?? '';
      if (terms.every(({ inBytes }) => inBytes.test(raw))) yield JSON.parse(String(bytes));
    }
  } finally {
    timeline.close();
  }
}

function* intactRecords(view: View): Generator<JsonObject> {
  const { read, unproven } = salvageLedger<JsonObject>(fileOf(view, TIMELINE), view.manifest.timeline.ledger);
  for (const record of read()) if (!rangesInclude(unproven, record.seq)) yield record;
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
  return lineAround(best.line, Math.min(...best.found));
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
