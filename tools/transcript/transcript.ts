import { KitError } from '../lib/errors/errors.ts';
import { type ByteSource, chunksOf } from '../lib/files/byte-source.ts';
import { Conversation, type TurnListener } from './conversation.ts';
import { type Damage, describeDamage, noDamage } from './damage.ts';
import { type Detected, detectFormat, faultsOf } from './detect.ts';
import type { RecordReader, TranscriptFormat } from './format.ts';
import { warningsOf } from './moved-on.ts';
import { converted, plainSource } from './plain-source.ts';
import { recordsOf, startOfFile } from './records.ts';
import type { SessionInfo, Turn } from './turn.ts';

/** Enough records to get past any format's preamble to one that names the session. */
const PEEK_RECORDS = 200;

/** An open source whose format is known. */
export interface Transcript extends Detected {
  /** Whose session it is. Absent in a format that belongs to no harness, whose records may name one. */
  readonly harness?: string;
  /** What its harness's store holds that this release does not know. */
  readonly unknownInStore?: readonly string[];
  readonly named: ByteSource;
  /** Everything to read, in order. Usually the named source alone. */
  readonly parts: readonly ByteSource[];
  close(): void;
}

export interface ReadConversation {
  readonly info: SessionInfo;
  /** The present conversation, without abandoned turns. */
  readonly turns: Turn[];
  readonly warnings: string[];
}

/** Takes the source over, and closes it on failure. `formats` are those to try before the canonical one. */
export function openTranscript(source: ByteSource, formats: readonly TranscriptFormat[]): Transcript {
  const named = asRecords(plainSource(source), formats);
  try {
    const detected = detectFormat(named, formats);
    if (!detected) throw noUsableTurn(named, faultsOf(named));
    const parts = detected.format.gather?.(named) ?? [named];
    const close = (): void => {
      for (const opened of new Set([named, ...parts])) opened.close();
    };
    const harness = formats.includes(detected.format) ? detected.format.name : undefined;
    return { ...detected, harness, named, parts, close };
  } catch (error) {
    named.close();
    throw error;
  }
}

/** Takes the source over. One that is not a harness's plain text comes back as it is. */
function asRecords(source: ByteSource, formats: readonly TranscriptFormat[]): ByteSource {
  return converted(source, () => formats.flatMap((format) => format.recordsOfText?.(source) ?? [])[0] ?? source);
}

export function noUsableTurn({ name, size }: ByteSource, warnings: readonly string[] = []): KitError {
  const expected = `Expected a harness's session file, canonical JSONL, or text marked "user:" and "assistant:".`;
  const cause = size === 0 ? 'It is empty.' : [...warnings, expected].join(' ');
  return new KitError('not_found', `Not one usable turn in ${name}. ${cause}`);
}

/** Several harnesses may write one format, so no reader says whose session it is. */
export function readerOf({ format, harness, named }: Transcript, into: Conversation, saved?: unknown): RecordReader {
  if (harness !== undefined) into.info.harness = harness;
  return format.createReader(into, named, saved);
}

/** Who the session is and where it ran, from the first records of its last part. */
export function peekInfo(transcript: Transcript): SessionInfo {
  const { layout, named, parts } = transcript;
  const conversation = new Conversation(() => {});
  const reader = readerOf(transcript, conversation);
  let records = 0;
  for (const part of parts.includes(named) ? [named] : parts.slice(-1)) {
    for (const record of recordsOf(chunksOf(part), layout, startOfFile(noDamage()))) {
      reader.read(record);
      if (++records === PEEK_RECORDS || (conversation.info.id && conversation.info.cwd)) break;
    }
  }
  return conversation.info;
}

/** Reads it all into memory, unredacted. */
export function readConversation(transcript: Transcript): ReadConversation {
  const added: Turn[] = [];
  const { conversation, damage } = streamTurns(transcript, (turn) => added.push(turn));
  return {
    info: conversation.info,
    turns: conversation.path().flatMap((position) => added[position - 1] ?? []),
    warnings: [...describeDamage(damage), ...warningsOf(conversation)],
  };
}

/** Passes on every turn as it is read, those that are abandoned later too. */
export function streamTurns(
  transcript: Transcript,
  onTurn: TurnListener,
): { conversation: Conversation; damage: Damage } {
  const conversation = new Conversation(onTurn);
  const reader = readerOf(transcript, conversation);
  const damage = noDamage();
  for (const part of transcript.parts) {
    for (const record of recordsOf(chunksOf(part), transcript.layout, startOfFile(damage))) reader.read(record);
  }
  reader.finish?.();
  return { conversation, damage };
}
