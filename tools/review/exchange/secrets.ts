// A snapshot cannot be redacted: its hash is what a verdict is about. So one that holds a secret stays on this machine.
import { type ChangedEntry, listChanges } from '../../git/changes.ts';
import { readBlobs } from '../../git/objects.ts';
import type { Repository } from '../../git/repository.ts';
import { KitError } from '../../lib/errors/errors.ts';
import type { Surroundings } from '../../lib/places/user-folders.ts';
import { secretsIn } from '../../lib/redaction/redact.ts';
import { isSecretFile } from '../../lib/redaction/secret-files.ts';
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
    const [found] = secretsAmong(snapshots, listChanges(snapshots, { base: from, head: tree }));
    if (!found) continue;
    const cure = 'Take it out and "start --new". If it is no secret, add it to redaction.exceptions.';
    throw new KitError('denied', `In round ${round}, ${found}, and a snapshot cannot be redacted. ${cure}`);
  }
}

function secretsAmong(snapshots: Repository, changes: readonly ChangedEntry[]): string[] {
  const sides = changes.flatMap(({ before, after }) => [before?.id ?? '', after?.id ?? '']);
  const contents = readBlobs(snapshots, sides);
  return changes.flatMap(({ path, before }, index) => {
    const isSecret = [path, before?.path ?? path].some((name) => isSecretFile(name) && !TEMPLATE.test(name));
    if (isSecret) return `${path} is a file for secrets`;
    const [earlier = '', text = ''] = contents.slice(2 * index, 2 * index + 2).map((blob) => blob?.toString());
    const added = secretsIn(text).find(({ start, end }) => !earlier.includes(text.slice(start, end)));
    return added ? `${path}:${text.slice(0, added.start).split('\n').length} holds a secret (${added.kind})` : [];
  });
}
