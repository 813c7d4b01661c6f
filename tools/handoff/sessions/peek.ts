// What a listing says about a session comes from the two ends of its file, so the cost does not grow with its size.
import { KitError } from '../../lib/errors/errors.ts';
import { type ByteSource, chunksOf, readRange } from '../../lib/files/byte-source.ts';
import type { JsonObject } from '../../lib/json/json.ts';
import { Conversation, isBlank } from '../../transcript/conversation.ts';
import { describeDamage, noDamage } from '../../transcript/damage.ts';
import type { TranscriptFormat } from '../../transcript/format.ts';
import { unknownPartsOf } from '../../transcript/moved-on.ts';
import { type Layout, recordsOf, startOfFile } from '../../transcript/records.ts';
import { CLASS_OF_KIND, type Ending, type SessionInfo, type Turn } from '../../transcript/turn.ts';
import { followEnding, notStarted } from '../digest/ending.ts';
import { statesATask } from '../digest/requests.ts';
import { type Edge, type Excerpt, excerptAt, markedAtEnd, type Window } from './file-ends.ts';

const OUTERMOST: Window = { bytes: 4 << 10, lines: 1 };
/** Enough records to tell whether a large share of them is unknown. */
const SAMPLE: Window = { bytes: 128 << 10, lines: 64 };
const WIDER: readonly Window[] = [
  { bytes: 16 << 10, lines: 8 },
  SAMPLE,
  { bytes: 512 << 10, lines: 256 },
  { bytes: 4 << 20, lines: 4096 },
];
/** Each is tried if the one before did not reach a telling turn. Mostly the outermost rows already do. */
const WINDOWS: Readonly<Record<Edge, readonly Window[]>> = {
  start: [OUTERMOST, ...WIDER],
  end: [{ bytes: 4 << 10, lines: 3 }, ...WIDER],
};
const IS_TELLING: Readonly<Record<Edge, (turn: Turn, index: number) => boolean>> = {
  start: statesATask,
  end: tellsTheEnding,
};
const TITLE_WITHIN_BYTES = 64 << 10;
const READ_WHOLE_BYTES = 16 << 10;
const READ_DECODED_WHOLE_BYTES = 4 << 20;

export interface Peek {
  readonly info: SessionInfo;
  readonly firstPrompt: string | undefined;
  /** `undefined` where no turn was found. */
  readonly ending: Ending | undefined;
  readonly lastTurnAt: string | undefined;
  /** The signs that the format has moved on. */
  readonly unknown: readonly string[];
}

export interface OpenSession {
  readonly source: ByteSource;
  readonly format: TranscriptFormat;
  /** A compressed source is already decoded in full, so reading more of it costs little. */
  readonly wasDecoded: boolean;
}

interface Stretch {
  readonly info: SessionInfo;
  readonly turns: readonly Turn[];
  /** Only where a reader went over the records. */
  readonly conversation?: Conversation;
}

export function peekSession(session: OpenSession): Peek {
  const head = stretchAt('start', session, true);
  // If the start needed the full reader, the end gets it too: something there, such as an undo, may change how the end
  // reads.
  const tail = head && stretchAt('end', session, !head.conversation);
  if (!head || !tail || head.turns.length + tail.turns.length === 0) return peekWhole(session);
  tail.info.title ??= distantTitle(session);
  return summarise(head, tail);
}

/** By the reader, over every record. */
export function peekWhole(session: OpenSession): Peek {
  const whole = readWhole(session);
  return summarise(whole, whole);
}

/** Only `lastTurnAt`, which the last record mostly tells. */
export function peekLastTurnAt(session: OpenSession): string | undefined {
  const lastRecord = glanceAt('end', excerptAt('end', session.source, OUTERMOST), session);
  return (
    lastTimeIn(lastRecord?.turns ?? []) ?? lastTimeIn((stretchAt('end', session, true) ?? readWhole(session)).turns)
  );
}

/** The same as `unknown`, from more records than a description needs. */
export function sampleUnknown(session: OpenSession): string[] {
  const { source } = session;
  const isSampled = source.size > READ_WHOLE_BYTES && layoutOf(source) === 'lines';
  const { info, conversation } = isSampled
    ? read([...headerOf(source), ...excerptAt('end', source, SAMPLE).records], session)
    : readWhole(session);
  // The version need not stand on the very first line.
  if (isSampled) info.unknownVersion ??= stretchAt('start', session, true)?.info.unknownVersion;
  return unknownPartsOf(info, conversation);
}

/** `undefined` where the source had better be read whole. */
function stretchAt(edge: Edge, session: OpenSession, mayGlance: boolean): Stretch | undefined {
  const { source, wasDecoded } = session;
  if (layoutOf(source) === 'document') return undefined;
  const isSmall = source.size <= (wasDecoded ? READ_DECODED_WHOLE_BYTES : READ_WHOLE_BYTES);
  let stretch: Stretch | undefined;
  for (const window of WINDOWS[edge]) {
    // In a small source a title is found wherever it stands.
    const excerpt = excerptAt(edge, source, isSmall ? { bytes: source.size, lines: window.lines } : window);
    stretch = mayGlance ? glanceAt(edge, excerpt, session) : undefined;
    if (!stretch && isSmall) return undefined;
    stretch ??= read(edge === 'start' ? excerpt.records : [...headerOf(source), ...excerpt.records], session);
    const needsASample = window.lines < SAMPLE.lines && Boolean(stretch.conversation?.unknownTypes.size);
    if (stretch.turns.some(IS_TELLING[edge]) && !needsASample) break;
  }
  return stretch;
}

/**
 * Uses the format's quick `glance`. A record that it cannot read is skipped only after the first request, or before the
 * last reply.
 */
function glanceAt(edge: Edge, { records, titles }: Excerpt, { source, format }: OpenSession): Stretch | undefined {
  if (!format.glance) return undefined;
  const info: SessionInfo = {};
  const turns: Turn[] = [];
  let isInDoubt = false;
  for (const record of records) {
    const seen = format.glance(record, info, source);
    if (!seen && (titles.includes(record) || (edge === 'start' && !turns.some(statesATask)))) return undefined;
    isInDoubt ||= !seen && edge === 'end';
    for (const turn of seen ?? []) {
      if (isBlank(turn)) continue;
      turns.push(turn);
      isInDoubt &&= turn.kind !== 'message';
    }
  }
  return isInDoubt ? undefined : { info, turns };
}

function distantTitle(session: OpenSession): string | undefined {
  const { source, format } = session;
  const records = format.titleMark ? markedAtEnd(source, TITLE_WITHIN_BYTES, format.titleMark) : [];
  if (records.length === 0) return undefined;
  return (glanceAt('end', { records, titles: records }, session) ?? read(records, session)).info.title;
}

function read(records: Iterable<JsonObject>, { source, format }: OpenSession): Stretch {
  const added: Turn[] = [];
  const conversation = new Conversation((turn) => added.push(turn));
  const reader = format.createReader(conversation, source);
  for (const record of records) reader.read(record);
  reader.finish?.();
  const turns = conversation.path().map((position) => added[position - 1] as Turn);
  return { info: conversation.info, turns, conversation };
}

function readWhole(session: OpenSession): Stretch {
  const { source } = session;
  const damage = noDamage();
  const whole = read(recordsOf(chunksOf(source), layoutOf(source), startOfFile(damage)), session);
  // Taken for a session with no turn, it would be left out of the listing without a word.
  if (whole.turns.length === 0 && damage.oversized.count > 0)
    throw new KitError('invalid_input', describeDamage(damage).join(' '));
  return whole;
}

function layoutOf(source: ByteSource): Layout {
  const isDocument = source.name.endsWith('.json') && /^\s*\{\s*\n/.test(readRange(source, 0, 16).toString());
  return isDocument ? 'document' : 'lines';
}

/** The first record, if it describes the session and is no message. A reader of the last records needs it. */
function headerOf(source: ByteSource): JsonObject[] {
  for (const { bytes } of WINDOWS.start) {
    const [first] = excerptAt('start', source, { bytes, lines: 1 }).records;
    if (first) return 'message' in first ? [] : [first];
  }
  return [];
}

/** A call that opens the stretch may have been made together with earlier ones, which are still running. */
function tellsTheEnding({ kind, ending }: Turn, index: number): boolean {
  return ending !== undefined || kind === 'prompt' || kind === 'message' || (kind === 'call' && index > 0);
}

function summarise(head: Stretch, tail: Stretch): Peek {
  const state = notStarted();
  const lastTurns = tail.turns.length > 0 ? tail.turns : head.turns;
  for (const turn of lastTurns) followEnding(state, turn, 0);
  const opening = head.turns.find(statesATask) ?? head.turns.find(({ kind }) => CLASS_OF_KIND[kind] === 'USER');
  const { info } = head;
  info.title = tail.info.title ?? info.title;
  info.cwd ??= tail.info.cwd;
  return {
    info,
    firstPrompt: opening?.text,
    ending: lastTurns.length > 0 ? state.ending : undefined,
    lastTurnAt: lastTimeIn([...head.turns, ...tail.turns]),
    unknown: unknownPartsOf(info, tail.conversation ?? head.conversation),
  };
}

/** A message that was never delivered comes last, however long ago it was typed. */
function lastTimeIn(turns: readonly Turn[]): string | undefined {
  return turns.reduce((latest, { ts = '' }) => (ts > latest ? ts : latest), '') || undefined;
}
