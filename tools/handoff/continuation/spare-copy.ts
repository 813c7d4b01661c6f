import fs from 'node:fs';
import path from 'node:path';
import { makePrivateFolder, PRIVATE_FILE } from '../../lib/files/atomic-write.ts';
import type { Home } from '../../lib/handoff-root.ts';
import { writeArrival } from '../store/arrival.ts';
import { handoffFolder } from '../store/layout.ts';
import { CONTENT_FILES, MANIFEST, TIMELINE } from '../store/manifest.ts';
import { checkView } from '../store/verify.ts';
import { fileOf, withView } from '../store/view.ts';

/** Copies a handoff into a spare root, so that what is built there cites each stored turn by its own `seq`. */
export function copyToSpareRoot(folder: string, spare: Home): string {
  return withView(folder, (view) => {
    checkView(view);
    const { id, project, files } = view.manifest;
    const copy = handoffFolder(spare, project, id);
    makePrivateFolder(copy);
    for (const name of [...CONTENT_FILES, MANIFEST] as const) {
      fs.copyFileSync(name === MANIFEST ? path.join(view.folder, name) : fileOf(view, name), path.join(copy, name));
      fs.chmodSync(path.join(copy, name), PRIVATE_FILE);
    }
    // A build that was cut off may have left a tail.
    fs.truncateSync(path.join(copy, TIMELINE), files[TIMELINE].bytes);
    if (view.arrival) writeArrival(copy, view.arrival);
    return copy;
  });
}
