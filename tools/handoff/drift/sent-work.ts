// An export says what the sender's working tree held. That is exact, even for what a script changed.
import { describeObjects } from '../../git/objects.ts';
import { isOnDisk } from '../../git/transfer/on-disk.ts';
import type { WorkingTree } from '../../git/working-tree.ts';
import type { SentWork } from '../store/arrival.ts';

export type Likeness = 'same' | 'missing' | 'different';

/** For each file that the sender had not committed, by its path from the top. */
export function compareWithSent({ repository, tree }: WorkingTree, sent: SentWork | undefined): Map<string, Likeness> {
  const files = sent?.files ?? [];
  const here = describeObjects(
    repository,
    files.map(({ path }) => `${tree}:${path}`),
  );
  return new Map(
    files.map(({ path, id, baseId }, index) => {
      const ours = here[index]?.id ?? null;
      if (ours === id || (ours === null && id && isOnDisk(repository, path, id))) return [path, 'same'];
      return [path, ours === baseId ? 'missing' : 'different'];
    }),
  );
}
