import fs from 'node:fs';
import path from 'node:path';
import { bestEffort } from '../../lib/errors/best-effort.ts';
import { unlessMissing } from '../../lib/errors/errors.ts';
import { renameIntoPlace } from '../../lib/files/atomic-write.ts';
import { namesIn } from '../../lib/files/names-in.ts';
import { scratchPath } from '../../lib/files/scratch.ts';

/** Reports and prompts are each kept in a folder that is named by a hash. Any other was put there by someone else. */
const OUR_NAME = /^[0-9a-f]{12,16}$/;

/** The folders `top/GROUP/HASH` in which no file was written since `cutoff`. No link is followed. */
export function oldFoldersUnder(top: string, cutoff: Date): string[] {
  return realFoldersIn(top)
    .flatMap(realFoldersIn)
    .filter((folder) => OUR_NAME.test(path.basename(folder)))
    .filter((folder) => filesUnder(folder).every(({ mtimeMs }) => mtimeMs < cutoff.getTime()));
}

/** Gives a way to remove such a folder in one step, so that no kill leaves half a report. */
export function removerUnder(top: string): (folder: string) => void {
  const scratch = scratchPath(top, 'pruned');
  return (folder) => {
    unlessMissing(() => renameIntoPlace(folder, scratch));
    fs.rmSync(scratch, { recursive: true, force: true });
    // It fails, as it should, while the group has others.
    bestEffort(() => fs.rmdirSync(path.dirname(folder)));
  };
}

export function bytesUnder(folder: string): number {
  return filesUnder(folder).reduce((sum, { size }) => sum + size, 0);
}

function realFoldersIn(parent: string): string[] {
  const entries = unlessMissing(() => fs.readdirSync(parent, { withFileTypes: true })) ?? [];
  return entries.flatMap((one) => (one.isDirectory() && !one.name.startsWith('.') ? path.join(parent, one.name) : []));
}

function filesUnder(place: string): fs.Stats[] {
  const stats = fs.lstatSync(place, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats ? [stats] : [];
  return namesIn(place).flatMap((name) => filesUnder(path.join(place, name)));
}
