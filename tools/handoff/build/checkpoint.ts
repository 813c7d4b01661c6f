// Where the last build stopped reading, so that the next parses only what was added. Without it, all is read again.
import type { Hash } from 'node:crypto';
import { deserialize, serialize } from 'node:v8';
import { bestEffort } from '../../lib/errors/best-effort.ts';
import { type ByteSource, chunksOf } from '../../lib/files/byte-source.ts';
import { dropCache, readCacheBytes, writeCacheBytes } from '../../lib/files/cache.ts';
import type { Home } from '../../lib/handoff-root.ts';
import { startSha256 } from '../../lib/seal/sha256.ts';
import type { ConversationState } from '../../transcript/conversation.ts';
import type { Cursor } from '../../transcript/records.ts';
import type { Digest } from '../digest/digest.ts';
import { checkpointName } from '../store/layout.ts';
import type { ManifestContent, Receipt } from '../store/manifest.ts';

/** Everything in it is redacted. */
export interface ReadingState {
  /** What has been read of each part: all of it, but for the last. */
  readonly read: readonly Receipt[];
  readonly cursor: Cursor;
  readonly reader: unknown;
  readonly conversation: ConversationState;
  readonly seqs: Int32Array;
  readonly digest: Digest;
}

export interface Checkpoint {
  /** A serialized `ReadingState`, taken at the last complete line. */
  readonly state: Uint8Array;
  /** The identity and `seq` of each turn added after that. The next reading may well add them again. */
  readonly provisional: readonly (readonly [string, number])[];
}

export interface Resumption extends ReadingState, Pick<Checkpoint, 'provisional'> {
  /** A running hash of the last part, as far as it was read. */
  readonly hash: Hash;
}

type Scope = Pick<ManifestContent, 'id' | 'timeline' | 'configuredChecks' | 'sourceFormat'>;

export function freeze(state: ReadingState): Uint8Array {
  return serialize(state);
}

/** Where there is no new checkpoint the old one is deleted, since it may hold text that today's rules redact. */
export function saveCheckpoint(home: Home, scope: Scope, checkpoint: Checkpoint | undefined): void {
  const name = checkpointName(scope.id);
  if (checkpoint) writeCacheBytes(home, name, serialize({ key: keyOf(scope), ...checkpoint }));
  else bestEffort(() => dropCache(home, name));
}

/** Only if the checkpoint is of this very timeline, and the source still begins with the bytes that were read. */
export function resumeFromCheckpoint(home: Home, scope: Scope, parts: readonly ByteSource[]): Resumption | undefined {
  const saved = thaw<Checkpoint & { key: string }>(readCacheBytes(home, checkpointName(scope.id)));
  const state = saved?.key === keyOf(scope) ? thaw<ReadingState>(saved.state) : undefined;
  if (!saved || state?.read.length !== parts.length) return undefined;
  let hash = startSha256();
  for (const [index, part] of parts.entries()) {
    const { bytes, sha256 } = state.read[index] as Receipt;
    if (part.size < bytes || (part.size > bytes && part !== parts.at(-1))) return undefined;
    hash = hashOf(part, bytes);
    if (hash.copy().digest('hex') !== sha256) return undefined;
  }
  return { ...state, provisional: saved.provisional, hash };
}

export function hashOf(source: ByteSource, bytes: number = source.size): Hash {
  const hash = startSha256();
  for (const chunk of chunksOf(source, 0, bytes)) hash.update(chunk);
  return hash;
}

function keyOf({ timeline, configuredChecks, sourceFormat }: Scope): string {
  return JSON.stringify([timeline.ledger.hash, configuredChecks, sourceFormat]);
}

/** A newer Node writes a form that an older one refuses. */
function thaw<T>(bytes: Uint8Array | undefined): T | undefined {
  try {
    return bytes && deserialize(bytes);
  } catch {
    return undefined;
  }
}
