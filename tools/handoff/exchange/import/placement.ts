// Which folder here stands for the sender's.
import fs from 'node:fs';
import path from 'node:path';
import { headCommit } from '../../../git/head.ts';
import { commitsHeld, isShallow } from '../../../git/identity.ts';
import type { Repository } from '../../../git/repository.ts';
import { bestEffort } from '../../../lib/errors/best-effort.ts';
import { isWindowsPath } from '../../../lib/files/relative-path.ts';
import type { Placement } from '../../store/arrival.ts';
import type { ExportedRepository } from '../export-format.ts';

/** A shallow clone lacks the roots, and an empty one has nothing to tell by, so these pass. */
export function mayBeCloneOf(repository: Repository, { roots, head }: ExportedRepository): boolean {
  if (head === null || isShallow(repository) || headCommit(repository) === undefined) return true;
  return commitsHeld(repository, [head, ...roots]).size > 0;
}

/** `fromTop` is the sender's word. Where it is not a folder inside this clone, links followed, the top stands in. */
export function placeIn(top: string, fromTop: string, theirFolder: string | undefined): Placement {
  const segments = fromTop.split('/').filter(Boolean);
  const named = path.join(top, ...segments);
  const isOrdinary = !segments.some((segment) => /^\.(?:\.|git)$|[\\:\0]/i.test(segment));
  const isInside =
    isOrdinary && bestEffort(() => fs.realpathSync.native(named) === named && fs.statSync(named).isDirectory());
  const system = isWindowsPath(theirFolder) ? path.win32 : path.posix;
  const theirTop = system.join(theirFolder ?? '', ...segments.map(() => '..'));
  return { theirTop, top, folder: isInside ? named : top };
}
