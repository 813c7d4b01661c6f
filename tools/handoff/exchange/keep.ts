// Puts a checked foreign handoff into the store. The caller holds the lock of the id under which it is kept.
import fs from 'node:fs';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { renameIntoPlace, writeFileAtomic } from '../../lib/files/atomic-write.ts';
import { dropCache } from '../../lib/files/cache.ts';
import type { Home } from '../../lib/handoff-root.ts';
import { type Arrival, overridesSetHere, writeArrival } from '../store/arrival.ts';
import { moveIntoPlace } from '../store/commit.ts';
import { stagedFile, withIntent } from '../store/intent.ts';
import { checkpointName } from '../store/layout.ts';
import { amend } from '../store/manage.ts';
import { CONTENT_FILES, MANIFEST } from '../store/manifest.ts';
import { forgetRemoval } from '../store/removals.ts';
import type { View } from '../store/view.ts';

/** The folder is complete before it moves in. Under another id it gets a new manifest, over the same timeline. */
export function keepAsNew(home: Home, theirs: View, id: string, arrival: Arrival): string {
  if (id !== theirs.manifest.id) amend(home, theirs, { id });
  writeArrival(theirs.folder, arrival);
  forgetRemoval(home, id);
  return moveIntoPlace(home, theirs.folder, { id, project: theirs.manifest.project });
}

/** Their revision becomes our next, in the write order of any change. What this user has named or set stays. */
export function fastForward(home: Home, ours: View, theirs: View, arrival: Arrival): void {
  const { id, project, defaultProject, formerProjects } = ours.manifest;
  if (hasOwnSettings(ours, theirs)) {
    const overrides = { ...theirs.manifest.overrides, ...overridesSetHere(ours.manifest, ours.arrival) };
    amend(home, theirs, { id, project, defaultProject, formerProjects, overrides });
  }
  dropCache(home, checkpointName(id));
  // A new sender is named first, so that no crash leaves their words in a handoff that passes for ours or another's.
  const isNewSender = ours.arrival?.from !== arrival.from;
  if (isNewSender) writeArrival(ours.folder, { ...arrival, sent: ours.arrival?.sent ?? arrival.sent });
  withIntent(ours.folder, ours.manifest, () => {
    for (const name of CONTENT_FILES) renameIntoPlace(path.join(theirs.folder, name), stagedFile(ours.folder, name));
    writeFileAtomic(path.join(ours.folder, MANIFEST), fs.readFileSync(path.join(theirs.folder, MANIFEST)));
  });
  // Last, because the next run would not take in a revision that is on record as sent.
  writeArrival(ours.folder, arrival);
}

/** Whether taking their manifest as it is would undo something that was chosen here. */
export function hasOwnSettings({ manifest, arrival }: View, theirs: View): boolean {
  const { id, project, overrides } = theirs.manifest;
  const keepsOverrides = isDeepStrictEqual({ ...overrides, ...overridesSetHere(manifest, arrival) }, overrides);
  return !keepsOverrides || id !== manifest.id || project !== manifest.project;
}
