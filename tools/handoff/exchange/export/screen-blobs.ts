import { describeObjects, readBlobs } from '../../../git/objects.ts';
import type { Repository } from '../../../git/repository.ts';
import { redact } from '../../../lib/redaction/redact.ts';
import { decodeText } from '../../../lib/text/encoding.ts';

const MAX_BLOB_BYTES = 32 * 2 ** 20;

export type BlobFault = 'secret' | 'too-large' | 'unreadable';

/** The blobs that redaction would change, or that cannot be searched, by id. Other kinds of object are passed over. */
export function screenBlobs(repository: Repository, ids: readonly string[]): Map<string, BlobFault> {
  const faults = new Map<string, BlobFault>();
  const batches: string[][] = [];
  let room = 0;
  for (const [index, object] of describeObjects(repository, ids).entries()) {
    if (!object) faults.set(ids[index] ?? '', 'unreadable');
    else if (object.size > MAX_BLOB_BYTES) faults.set(object.id, 'too-large');
    else if (object.type === 'blob') {
      if (object.size >= room) {
        batches.push([]);
        room = MAX_BLOB_BYTES;
      }
      batches.at(-1)?.push(object.id);
      room -= object.size;
    }
  }
  for (const batch of batches) {
    for (const [index, blob] of readBlobs(repository, batch).entries()) {
      if (blob && holdsSecret(decodeText(blob))) faults.set(batch[index] ?? '', 'secret');
    }
  }
  return faults;
}

export function holdsSecret(text: string): boolean {
  return redact(text) !== text;
}
