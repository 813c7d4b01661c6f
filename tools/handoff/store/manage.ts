import fs from 'node:fs';
import { unlessFaulty } from '../../lib/errors/best-effort.ts';
import { KitError } from '../../lib/errors/errors.ts';
import { renameIntoPlace } from '../../lib/files/atomic-write.ts';
import { dropCache } from '../../lib/files/cache.ts';
import type { Lock } from '../../lib/files/lock.ts';
import type { Home } from '../../lib/handoff-root.ts';
import { redact } from '../../lib/redaction/redact.ts';
import { oneLine } from '../../lib/text/printable.ts';
import { portablePayload } from '../build/current-payload.ts';
import { dropPassages } from '../find/index-files.ts';
import { readCatalog } from './catalog.ts';
import {
  clearWorkFolder,
  commitRevision,
  type Draft,
  moveIntoPlace,
  removeEmptiedProject,
  withHandoffLock,
} from './commit.ts';
import { withHandoffCure } from './cure.ts';
import { settleChange, withIntent } from './intent.ts';
import { checkpointName, promptsFolder } from './layout.ts';
import { foldersOfId, identify, type Located, locateHandoff } from './locate.ts';
import { readManifest, TIMELINE } from './manifest.ts';
import { requireName } from './names.ts';
import { markRemoval } from './removals.ts';
import { type View, withView } from './view.ts';

export function renameHandoff(home: Home, reference: string, newProject: string): Located {
  const project = requireName('project', newProject);
  return withLockedHandoff(home, reference, (view) => {
    const { id, project: former, formerProjects } = view.manifest;
    const isTaken = foldersOfId(home, id).some(
      (folder) => folder !== view.folder && identify(folder).project === project,
    );
    if (isTaken) throw new KitError('usage', `Project ${project} already has a handoff ${id}.`);
    if (project !== former) amend(home, view, { project, formerProjects: [...new Set([...formerProjects, former])] });
    return { id, project, folder: moveIntoPlace(home, view.folder, { id, project }) };
  });
}

export function retitleHandoff(home: Home, reference: string, newTitle: string): Located & { readonly title: string } {
  const title = requireName('title', oneLine(redact(newTitle)));
  return withLockedHandoff(home, reference, (view) => {
    const { id, project, overrides } = view.manifest;
    if (title !== overrides.title) amend(home, view, { overrides: { ...overrides, title } });
    return { id, project, folder: view.folder, title };
  });
}

/** Works on a damaged handoff too. It leaves a mark that keeps automatic capture from bringing it back. */
export function removeHandoff(home: Home, reference: string): Located {
  return withHandoffLock(home, locateHandoff(home, reference).id, () => {
    const located = locateHandoff(home, reference);
    markRemoval(home, located.id, unlessFaulty(() => readManifest(located.folder))?.session.harness);
    dropCache(home, checkpointName(located.id));
    for (const name of [located.id, `${located.project}/${located.id}`]) dropPassages(home, name);
    fs.rmSync(promptsFolder(home, located.id), { recursive: true, force: true });
    renameIntoPlace(located.folder, clearWorkFolder(home, located.id));
    clearWorkFolder(home, located.id);
    removeEmptiedProject(home, located.folder);
    // Refreshes the listing's cache, which still holds the title.
    readCatalog(home);
    return located;
  });
}

/** The handoff is looked up again under the lock: it may have moved while we waited. */
export function withLockedHandoff<T>(home: Home, reference: string, work: (view: View, lock: Lock) => T): T {
  return withHandoffLock(home, locateHandoff(home, reference).id, (lock) => {
    const { folder } = locateHandoff(home, reference);
    try {
      settleChange(folder);
      const view = withView(folder, (found) => found);
      return work(view, lock);
    } catch (error) {
      throw withHandoffCure(error, folder);
    }
  });
}

/** Commits a revision that has the same timeline. */
export function amend(home: Home, view: View, changes: Partial<Draft>): void {
  const { folder, manifest } = view;
  const draft = { ...manifest, ...changes };
  const payload = portablePayload(view);
  const revision = {
    draft,
    previousRevision: manifest.revision,
    payload: { ...payload, id: draft.id, project: draft.project, title: draft.overrides.title ?? payload.title },
    timeline: manifest.files[TIMELINE],
  };
  withIntent(folder, manifest, () => commitRevision(home, folder, revision));
}
