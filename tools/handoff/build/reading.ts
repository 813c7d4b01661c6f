import type { Hash } from 'node:crypto';
import { type ByteSource, chunksOf, observed, readRange } from '../../lib/files/byte-source.ts';
import type { LedgerWriter } from '../../lib/ledger/writer.ts';
import { ownRulesInForce } from '../../lib/redaction/in-force.ts';
import { ownSecretsIn } from '../../lib/redaction/own-rules.ts';
import { redactStrings } from '../../lib/redaction/redact.ts';
import { startSha256 } from '../../lib/seal/sha256.ts';
import { Conversation } from '../../transcript/conversation.ts';
import { describeDamage, noDamage } from '../../transcript/damage.ts';
import type { Position, RecordReader } from '../../transcript/format.ts';
import { storeWarnings, warningsOf } from '../../transcript/moved-on.ts';
import { type Cursor, recordsOf, startOfFile } from '../../transcript/records.ts';
import { readerOf, type Transcript } from '../../transcript/transcript.ts';
import type { Turn } from '../../transcript/turn.ts';
import { addTurn, type Digest, emptyDigest } from '../digest/digest.ts';
import { digestTimeline } from '../digest/from-timeline.ts';
import type { WorkContext } from '../digest/work-context.ts';
import type { Receipt, SourceFacts, TimelineState } from '../store/manifest.ts';
import { finishTimeline } from './branches.ts';
import { type Checkpoint, freeze, type Resumption } from './checkpoint.ts';
import { identityOf, KnownTurns } from './known-turns.ts';
import { Recorder } from './recorder.ts';
import type { EnrichedTurn } from './stored-turn.ts';

const SEARCH_STEP_BYTES = 64 << 10;

export interface ReadingJob {
  readonly transcript: Transcript;
  readonly timelineFile: string;
  readonly writer: LedgerWriter;
  readonly before: TimelineState;
  readonly resumption: Resumption | undefined;
  readonly context: WorkContext;
  enrich(turn: Turn): EnrichedTurn;
  onRead(bytes: number): void;
}

export interface ReadingResult {
  readonly facts: SourceFacts;
  readonly timeline: TimelineState;
  readonly digest: Digest;
  readonly checkpoint: Checkpoint | undefined;
}

/** One pass over the source that hashes it, appends its new turns to the timeline and folds them into the digest. */
export function readIntoTimeline(job: ReadingJob): ReadingResult {
  return new Reading(job).run();
}

class Reading {
  readonly #job: ReadingJob;
  readonly #recorder: Recorder;
  readonly #conversation: Conversation;
  readonly #reader: RecordReader;
  #cursor: Cursor;
  #digest: Digest;
  /** The position that the digest stands at, or `undefined` once the conversation has left its path. */
  #digestTip: Position | undefined;
  /** The last turn in the digest that was not inserted. */
  #lastInOrder = 0;
  #provisional: [string, number][] | undefined;

  constructor(job: ReadingJob) {
    const { transcript, resumption } = job;
    this.#job = job;
    this.#recorder = new Recorder(job.writer, job.before, knownTurns(job), resumption?.seqs);
    this.#conversation = new Conversation(this.#take.bind(this), resumption?.conversation);
    this.#reader = readerOf(transcript, this.#conversation, resumption?.reader);
    this.#cursor = resumption?.cursor ?? startOfFile(noDamage());
    this.#digest = resumption?.digest ?? emptyDigest();
    this.#markDigestCurrent();
  }

  run(): ReadingResult {
    const { transcript, resumption, writer, before } = this.#job;
    const last = transcript.parts.at(-1) ?? transcript.named;
    const earlier = resumption?.read.slice(0, -1) ?? transcript.parts.slice(0, -1).map((part) => this.#readWhole(part));

    // The last line may still be being written, so the next build must read it again.
    const hash = resumption?.hash ?? startSha256();
    const settledBytes = transcript.layout === 'lines' ? endOfLastLine(last) : 0;
    this.#read(last, resumption?.read.at(-1)?.bytes ?? 0, settledBytes, hash);
    const state = settledBytes > 0 ? this.#freeze([...earlier, receiptOf(settledBytes, hash)]) : undefined;
    this.#provisional = state && [];
    this.#read(last, settledBytes, last.size, hash);
    this.#reader.finish?.();

    return {
      facts: this.#facts([...earlier, receiptOf(last.size, hash)]),
      digest: this.#currentDigest(),
      timeline: finishTimeline(writer, before, this.#recorder.branches(this.#conversation.path())),
      checkpoint: state && { state, provisional: this.#provisional ?? [] },
    };
  }

  #readWhole(part: ByteSource): Receipt {
    const hash = startSha256();
    this.#read(part, 0, part.size, hash);
    this.#cursor = startOfFile(this.#cursor);
    return receiptOf(part.size, hash);
  }

  #read(part: ByteSource, from: number, to: number, hash: Hash): void {
    const chunks = observed(chunksOf(part, from, to), (chunk) => {
      hash.update(chunk);
      this.#job.onRead(chunk.length);
    });
    for (const record of recordsOf(chunks, this.#job.transcript.layout, this.#cursor)) this.#reader.read(record);
  }

  #take(read: Turn, position: Position, parent: Position): void {
    const turn = this.#job.enrich(read);
    const numbered = this.#recorder.record(turn, parent);
    this.#provisional?.push([identityOf(numbered, this.#recorder.seqs[parent] ?? 0), numbered.seq]);
    // What a stored turn took from other files stands, even if those have changed or gone since.
    const mayDiffer =
      numbered.seq <= this.#job.before.ledger.records && (turn.subagent ?? turn.inheritance) !== undefined;
    this.#digestTip = parent === this.#digestTip && !mayDiffer ? position : undefined;
    if (this.#digestTip === undefined) return;
    const isInserted = this.#recorder.isInserted(numbered.seq);
    if (!isInserted) this.#lastInOrder = numbered.seq;
    addTurn(this.#digest, isInserted ? { ...numbered, follows: this.#lastInOrder } : numbered, this.#job.context);
  }

  #currentDigest(): Digest {
    if (this.#digestTip !== this.#conversation.tip) {
      const { timelineFile, writer, context } = this.#job;
      const branches = this.#recorder.branches(this.#conversation.path());
      this.#digest = digestTimeline(timelineFile, { ledger: writer.flush(), ...branches }, context);
      this.#markDigestCurrent();
    }
    return this.#digest;
  }

  #markDigestCurrent(): void {
    const { seqs } = this.#recorder;
    const last = this.#conversation.path().findLast((position) => !this.#recorder.isInserted(seqs[position] ?? 0));
    this.#lastInOrder = seqs[last ?? 0] ?? 0;
    this.#digestTip = this.#conversation.tip;
  }

  #freeze(read: Receipt[]): Uint8Array | undefined {
    // A user's pattern may match an id that the reader waits for, and it could not go on from the marker.
    const own = ownRulesInForce();
    if (own && ownSecretsIn(JSON.stringify(this.#reader.state ?? null), own).length > 0) return undefined;
    const { parents, ids, ...described } = this.#conversation.save();
    return freeze({
      read,
      cursor: this.#cursor,
      reader: redactStrings(this.#reader.state),
      conversation: { ...redactStrings(described), parents, ids },
      seqs: Int32Array.from(this.#recorder.seqs),
      digest: this.#currentDigest(),
    });
  }

  #facts(receipts: Receipt[]): SourceFacts {
    const { format, parts, unknownInStore } = this.#job.transcript;
    const { info, unknownTypes } = this.#conversation;
    const { damaged, oversized } = this.#cursor;
    const facts = {
      sourceFormat: format.name,
      sources: receipts.map((receipt, index) => ({ path: parts[index]?.name ?? '', ...receipt })),
      session: info,
      warnings: [...storeWarnings(unknownInStore), ...describeDamage(this.#cursor), ...warningsOf(this.#conversation)],
      skipped: {
        damagedLines: damaged.count,
        oversizedLines: oversized.count,
        unknownTypes: Object.fromEntries(unknownTypes),
      },
    };
    return redactStrings(facts, ['sourceFormat', 'sources']);
  }
}

function knownTurns({ resumption, timelineFile, before }: ReadingJob): KnownTurns {
  if (!resumption) return KnownTurns.of(timelineFile, before);
  const known = new KnownTurns();
  for (const [identity, seq] of resumption.provisional) known.add(identity, seq);
  return known;
}

function receiptOf(bytes: number, hash: Hash): Receipt {
  return { bytes, sha256: hash.copy().digest('hex') };
}

function endOfLastLine(source: ByteSource): number {
  for (let end = source.size; end > 0; end -= SEARCH_STEP_BYTES) {
    const start = Math.max(0, end - SEARCH_STEP_BYTES);
    const newline = readRange(source, start, end).lastIndexOf('\n');
    if (newline >= 0) return start + newline + 1;
  }
  return 0;
}
