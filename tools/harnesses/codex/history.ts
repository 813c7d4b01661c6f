// A fork or a rewind holds no history of its own: its first row names the file, and the row, that it goes on from.
import path from 'node:path';
import { type ByteSource, bufferSource, chunksOf, openFile } from '../../lib/files/byte-source.ts';
import { asInteger, asObject, asString, type JsonObject } from '../../lib/json/json.ts';
import { linesOf } from '../../lib/text/lines.ts';
import { MAX_RECORD_BYTES, noDamage } from '../../transcript/damage.ts';
import { plainSource } from '../../transcript/plain-source.ts';
import { recordsOf, startOfFile } from '../../transcript/records.ts';
import { homeAround, parseRolloutName, type Rollout, readTitles, rolloutsAround } from './rollouts.ts';

export const TITLE_ROW = 'thread_title';
const ORDINAL_WITHIN_BYTES = 200;

export interface HistoryBase {
  readonly threadId: string;
  readonly endOrdinal: number;
}

interface Part {
  readonly rollout: Rollout | undefined;
  readonly source: ByteSource;
  readonly threadId: string | undefined;
  readonly base: HistoryBase | undefined;
}

/** The thread's title, the files that it goes on from, and its live file. */
export function gatherHistory(named: ByteSource): ByteSource[] {
  const own = describe(parseRolloutName(named.name), named);
  const rollouts = own.rollout || own.base ? rolloutsAround(named.name) : [];
  const newest = rollouts.findLast(({ threadId }) => threadId === own.threadId);
  const live = own.rollout && newest && newest.fileId !== own.rollout.fileId ? open(newest) : own;

  const sources = [live.source];
  const used = new Set([live.rollout?.fileId]);
  for (let part: Part | undefined = live; part?.base; ) {
    const { base }: Part = part;
    part = findBase(base, rollouts, used);
    // A parent thread is read only up to the fork, since it has gone on separately. An earlier file of this same thread
    // is read whole.
    if (part) sources.unshift(part.threadId === live.threadId ? part.source : upTo(part.source, base.endOrdinal));
  }
  return [...titleOf(live.threadId, named.name), ...sources];
}

export function historyBaseOf(meta: JsonObject): HistoryBase | undefined {
  const base = asObject(meta.history_base);
  const [threadId, endOrdinal] = [asString(base.thread_id), asInteger(base.end_ordinal_exclusive)];
  return threadId === undefined || endOrdinal === undefined ? undefined : { threadId, endOrdinal };
}

/** The newest of that thread's files that had begun before the row in question. */
function findBase(base: HistoryBase, rollouts: Rollout[], used: Set<string | undefined>): Part | undefined {
  const candidates = rollouts.filter(({ threadId, fileId }) => threadId === base.threadId || fileId === base.threadId);
  for (const rollout of candidates.reverse()) {
    if (used.has(rollout.fileId)) continue;
    used.add(rollout.fileId);
    const part = open(rollout);
    if ((part.base?.endOrdinal ?? -1) < base.endOrdinal) return part;
    part.source.close();
  }
  return undefined;
}

function open(rollout: Rollout): Part {
  return describe(rollout, plainSource(openFile(rollout.file)));
}

function describe(rollout: Rollout | undefined, source: ByteSource): Part {
  const [first] = recordsOf(chunksOf(source), 'lines', startOfFile(noDamage()));
  const meta = asObject(first?.type === 'session_meta' ? first.payload : undefined);
  return { rollout, source, threadId: asString(meta.id) ?? rollout?.threadId, base: historyBaseOf(meta) };
}

/** By ordinal: the byte offset that the fork records is wrong once the parent has been saved in another form. */
function upTo(source: ByteSource, endOrdinal: number): ByteSource {
  let size = 0;
  for (const line of linesOf(chunksOf(source), MAX_RECORD_BYTES)) {
    const ordinal = /"ordinal": ?(\d+)/.exec(line.bytes?.toString('latin1', 0, ORDINAL_WITHIN_BYTES) ?? '')?.[1];
    if (Number(ordinal) >= endOrdinal) break;
    size += line.size;
  }
  return { ...source, size };
}

/** As a part of its own, so that a new title counts as a changed source. */
function titleOf(threadId: string | undefined, file: string): ByteSource[] {
  const home = homeAround(file);
  const title = home && threadId && readTitles(home).get(threadId);
  if (!title) return [];
  const row = `${JSON.stringify({ type: TITLE_ROW, payload: { title } })}\n`;
  return [bufferSource(`${path.join(home, 'session_index.jsonl')}#${threadId}`, Buffer.from(row))];
}
