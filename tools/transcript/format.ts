import type { ByteSource } from '../lib/files/byte-source.ts';
import type { JsonObject } from '../lib/json/json.ts';
import type { ObstacleWordings } from './obstacle.ts';
import type { SessionInfo, Turn } from './turn.ts';

/** A way of writing a conversation as JSON records, and how to read it in one pass. */
export interface TranscriptFormat {
  /** That of the harness that first wrote it. A file that no store claims counts as that harness's. */
  readonly name: string;
  /** True only for a record that no other format writes. */
  recognises(record: JsonObject): boolean;
  /** For a harness that writes plain text: such a file as JSON records, or `undefined` for any other file. */
  recordsOfText?(named: ByteSource): ByteSource | undefined;
  /** For a session that is more than one file: all its parts in reading order, as plain UTF-8, given the file that was named. */
  gather?(named: ByteSource): ByteSource[];
  /** `saved` is an earlier reader's `state`, when reading goes on where that one stopped. */
  createReader(conversation: ConversationSink, named: ByteSource, saved?: unknown): RecordReader;
  /**
   * A quick look at one record from either end of a session, for listings. It fills in the id, folder, title, parent
   * and unknown version, and gives the record's turns with their kind, time, ending and, for the user's words, text.
   * `undefined` where only the reader can tell, which then reads that end, as it does for a format with no `glance`.
   */
  glance?(record: JsonObject, info: SessionInfo, named: ByteSource): readonly Turn[] | undefined;
  /** Where a title is written again and again, but not last: some text on each line that sets it, and few others. */
  readonly titleMark?: string;
  /** The harness's own words for a limit, an overload and a full context. Absent where it passes on the provider's. */
  readonly obstacles?: ObstacleWordings;
  /** For a handoff whose source is gone: a function that is given its stored turns in order. */
  createRestater?(info: Readonly<SessionInfo>): Restater;
}

/**
 * What today's reader would have made of a turn that an earlier release stored, as far as the turn shows: first the
 * turn itself, then any that follow from it. A turn that is as today's reader gives it comes back alone and unchanged.
 */
export type Restater = (stored: Turn) => readonly [Turn, ...Turn[]];

export interface RecordReader {
  read(record: JsonObject): void;
  /** Adds what holds only because the source ends here. A longer source may take these turns back. */
  finish?(): void;
  /** All that the reader remembers between records: small, and plain JSON. */
  readonly state: unknown;
}

/** The number of a turn in the order of reading: 1 for the first, and 0 for the start of the conversation. */
export type Position = number;

/** Where a reader puts what it finds. Turns form a tree; the path from the start to `tip` is the conversation. */
export interface ConversationSink {
  readonly info: SessionInfo;
  readonly tip: Position;
  /** Adds a turn after the tip, and makes it the tip. */
  add(turn: Turn): void;
  /** Moves the tip, as a rewind does. Turns off the new path are abandoned, but kept. */
  moveTo(position: Position): void;
  /** Ties one of the source's own ids to a position, by default the tip. Costs a few bytes an id. */
  mark(id: string, position?: Position): void;
  positionOf(id: string): Position | undefined;
  /** Counts a record or block of a type that the reader does not know. The user is told of a large share. */
  countUnknown(type: string): void;
  /** Tells the user about a fault in the source. Repeats are dropped. */
  warn(message: string): void;
}
