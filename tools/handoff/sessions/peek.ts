// What a listing says about a session comes from the two ends of its file, so the cost does not grow with its size.
import { type ByteSource, chunksOf, readRange } from '../../lib/byte-source.ts';
import type { JsonObject } from '../../lib/json.ts';
import { Conversation } from '../../transcript/conversation.ts';
import { noDamage } from '../../transcript/damage.ts';
import type { TranscriptFormat } from '../../transcript/format.ts';
import { recordsOf, startOfFile } from '../../transcript/records.ts';
import { CLASS_OF_KIND, type Ending, type SessionInfo, type Turn } from '../../transcript/turn.ts';
import { followEnding, notStarted } from '../digest/ending.ts';
import { statesATask } from '../digest/words.ts';

/** Each is tried if the one before did not reach a telling turn. */
const WINDOWS = [2 << 10, 8 << 10, 64 << 10, 512 << 10, 4 << 20];
const READ_WHOLE_BYTES = 16 << 10;
const READ_DECODED_WHOLE_BYTES = 4 << 20;
const NEWLINE = 10;

export interface Peek {
  readonly info: SessionInfo;
  readonly firstPrompt: string | undefined;
  /** `undefined` where no turn was found. */
  readonly ending: Ending | undefined;
  readonly lastTurnAt: string | undefined;
}

interface Stretch {
  readonly info: SessionInfo;
  readonly turns: readonly Turn[];
}

/** A source that had to be decompressed has been paid for already, so more of it is read whole. */
export function peekSession(source: ByteSource, format: TranscriptFormat, wasDecoded: boolean): Peek {
  const read = (records: Iterable<JsonObject>): Stretch => readStretch(records, source, format);
  const isDocument = source.name.endsWith('.json') && /^\s*\{\s*\n/.test(readRange(source, 0, 16).toString());
  if (isDocument || source.size <= (wasDecoded ? READ_DECODED_WHOLE_BYTES : READ_WHOLE_BYTES)) {
    const whole = read(recordsOf(chunksOf(source), isDocument ? 'document' : 'lines', startOfFile(noDamage())));
    return summarise(whole, whole);
  }

  let header: JsonObject[] = [];
  const head = widen(
    source,
    ({ turns }) => turns.some(statesATask),
    (bytes) => {
      const records = wholeLines(source, 0, bytes);
      header = records.slice(0, 1).filter((record) => !('message' in record));
      return read(records);
    },
  );
  const tail = widen(
    source,
    ({ turns }) => turns.some(tellsTheEnding),
    (bytes) =>
      read([
        ...(bytes < source.size ? header : []),
        ...wholeLines(source, Math.max(0, source.size - bytes), source.size),
      ]),
  );
  return summarise(
    head,
    tail.turns.length > 0 ? tail : { info: tail.info, turns: head.turns.map((turn) => ({ ...turn, ts: undefined })) },
  );
}

function widen(source: ByteSource, isEnough: (stretch: Stretch) => boolean, read: (bytes: number) => Stretch): Stretch {
  for (const [index, bytes] of WINDOWS.entries()) {
    const stretch = read(bytes);
    if (isEnough(stretch) || bytes >= source.size || index === WINDOWS.length - 1) return stretch;
  }
  return { info: {}, turns: [] };
}

function wholeLines(source: ByteSource, from: number, to: number): JsonObject[] {
  const bytes = readRange(source, from, to);
  const start = from === 0 ? 0 : bytes.indexOf(NEWLINE) + 1 || bytes.length;
  const end = to >= source.size ? bytes.length : bytes.lastIndexOf(NEWLINE) + 1;
  return [...recordsOf([bytes.subarray(start, end)], 'lines', startOfFile(noDamage()))];
}

function readStretch(records: Iterable<JsonObject>, source: ByteSource, format: TranscriptFormat): Stretch {
  const added: Turn[] = [];
  const conversation = new Conversation((turn) => added.push(turn));
  const reader = format.createReader(conversation, source);
  for (const record of records) reader.read(record);
  reader.finish?.();
  return { info: conversation.info, turns: conversation.path().map((position) => added[position - 1] as Turn) };
}

function tellsTheEnding({ kind, ending }: Turn): boolean {
  return ending !== undefined || kind === 'prompt' || kind === 'message' || kind === 'call';
}

function summarise(head: Stretch, tail: Stretch): Peek {
  const state = notStarted();
  for (const turn of tail.turns) followEnding(state, turn, 0);
  const opening = head.turns.find(statesATask) ?? head.turns.find(({ kind }) => CLASS_OF_KIND[kind] === 'USER');
  const { info } = head;
  info.title = tail.info.title ?? info.title;
  info.cwd ??= tail.info.cwd;
  return {
    info,
    firstPrompt: opening?.text,
    ending: tail.turns.length > 0 ? state.ending : undefined,
    lastTurnAt: tail.turns.findLast(({ ts }) => ts)?.ts,
  };
}
