// A snapshot cannot be redacted: its hash is what a verdict is about. So one that holds a secret stays on this machine.
import { type ChangedEntry, listChanges } from '../../git/changes.ts';
import { readBlobs } from '../../git/objects.ts';
import type { Repository } from '../../git/repository.ts';
import { screenBlobs } from '../../handoff/exchange/export/screen-blobs.ts';
import { KitError } from '../../lib/errors/errors.ts';
import type { Surroundings } from '../../lib/places/user-folders.ts';
import { secretsIn } from '../../lib/redaction/redact.ts';
import { isSecretFile } from '../../lib/redaction/secret-files.ts';
import { decodeText } from '../../lib/text/encoding.ts';
import type { StoredReview } from '../store/read.ts';
import { snapshotsOf } from '../store/snapshots.ts';
import { roundsWithSnapshot } from '../verify.ts';

/** Such as `.env.example`. Its content is still searched. */
const TEMPLATE = /\.(?:example|sample|template|dist)$/i;

/** Looks at what each of this machine's rounds has changed. A secret that the file held before is not the review's. */
export function refuseSecrets(surroundings: Surroundings, stored: StoredReview): void {
  for (const { round, from, tree, isFromElsewhere } of roundsWithSnapshot(stored)) {
    if (isFromElsewhere) continue;
    const snapshots = snapshotsOf(surroundings, stored);
    const found = firstObstacle(snapshots, listChanges(snapshots, { base: from, head: tree }));
    if (!found) continue;
    const cure = 'Take it out and "start --new". If it is no secret, add it to redaction.exceptions.';
    throw new KitError('denied', `In round ${round}, ${found}, and a snapshot cannot be redacted. ${cure}`);
  }
}

/** What is wrong with the first of these files that cannot go. */
function firstObstacle(snapshots: Repository, changes: readonly ChangedEntry[]): string | undefined {
  const isForSecrets = (name: string): boolean => isSecretFile(name) && !TEMPLATE.test(name);
  const named = changes.find(({ path, before }) => [path, before?.path ?? path].some(isForSecrets));
  if (named) return `${named.path} is a file for secrets`;
  const ids = changes.flatMap(({ after }) => (after && after.kind !== 'submodule' ? after.id : []));
  const faults = screenBlobs(snapshots, ids);
  for (const change of changes) {
    const fault = faults.get(change.after?.id ?? '');
    if (fault === 'too-large') return `${change.path} is too large to search for secrets`;
    const added = fault === 'secret' && addedSecret(snapshots, change);
    if (added) return added;
  }
  return undefined;
}

function addedSecret(snapshots: Repository, { path, before, after }: ChangedEntry): string | undefined {
  const blobs = readBlobs(snapshots, [before?.id ?? '', after?.id ?? '']);
  const [earlier = '', text = ''] = blobs.map((blob) => blob && decodeText(blob));
  const added = secretsIn(text).find(({ start, end }) => !earlier.includes(text.slice(start, end)));
  return added && `${path}:${text.slice(0, added.start).split('\n').length} holds a secret (${added.kind})`;
}
