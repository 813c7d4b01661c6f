import fs from 'node:fs';
import path from 'node:path';
import { bestEffort } from '../../lib/errors/best-effort.ts';
import { hasErrorCode, KitError } from '../../lib/errors/errors.ts';
import { makePrivateFolder, renameIntoPlace, syncFolder } from '../../lib/files/atomic-write.ts';
import { type Lock, withLock } from '../../lib/files/lock.ts';
import { scratchPath } from '../../lib/files/scratch.ts';
import { type Home, makeStoreFolder } from '../../lib/handoff-root.ts';
import { writeSealed } from '../../lib/seal/seal.ts';
import { printableJson } from '../../lib/text/printable.ts';
import { renderBrief } from '../brief/brief.ts';
import { DEFAULT_BRIEF_BYTES } from '../brief/limits.ts';
import type { Payload } from '../payload.ts';
import { stage } from './intent.ts';
import { handoffFolder, lockName, projectsFolder } from './layout.ts';
import {
  BRIEF,
  type Filing,
  MANIFEST,
  MANIFEST_FORMAT,
  type ManifestContent,
  PAYLOAD,
  type Receipt,
  TIMELINE,
} from './manifest.ts';

/** A project's folder is removed with its last handoff. That may happen just as another handoff is being moved in. */
const TRIES_AGAINST_REMOVAL = 5;

/** All of a manifest that does not follow from the payload or from the act of committing. */
export type Draft = Omit<ManifestContent, 'revision' | 'builtAt' | 'harness' | 'title' | 'ending' | 'files'>;

export interface Revision {
  readonly draft: Draft;
  readonly previousRevision: number;
  readonly payload: Payload;
  readonly timeline: Receipt;
}

/** One lock covers an id in every project, so a rename and a build cannot cross. */
export function withHandoffLock<T>(home: Home, id: string, work: (lock: Lock) => T): T {
  return withLock(path.join(makeStoreFolder(home, 'locks'), lockName(id)), work);
}

/** Stages the brief and the payload, and commits. Call it inside `withIntent` or `withoutIntent`, once the timeline is on disk. */
export function commitRevision(home: Home, folder: string, revision: Revision): ManifestContent {
  const { draft, payload } = revision;
  const brief = renderBrief(payload, draft.overrides.maxBytes ?? DEFAULT_BRIEF_BYTES, home);
  const manifest: ManifestContent = {
    ...draft,
    revision: revision.previousRevision + 1,
    builtAt: new Date().toISOString(),
    harness: payload.harness,
    title: payload.title,
    ending: payload.ending,
    files: {
      [TIMELINE]: revision.timeline,
      [BRIEF]: stage(folder, BRIEF, brief),
      [PAYLOAD]: stage(folder, PAYLOAD, `${printableJson(payload, 2)}\n`),
    },
  };
  writeSealed(path.join(folder, MANIFEST), MANIFEST_FORMAT, manifest);
  return manifest;
}

/** A free place outside `projects/`, in which a handoff is made or taken apart unseen. */
export function clearWorkFolder(home: Home, id: string): string {
  const folder = scratchPath(makeStoreFolder(home, 'staging'), lockName(id));
  fs.rmSync(folder, { recursive: true, force: true });
  return folder;
}

/** Moves a handoff to where its manifest says it belongs, in one step. Returns that folder. */
export function moveIntoPlace(home: Home, folder: string, { id, project }: Pick<Filing, 'id' | 'project'>): string {
  const place = handoffFolder(home, project, id);
  if (place === folder) return folder;
  moveIntoProject(folder, place, TRIES_AGAINST_REMOVAL);
  syncFolder(path.dirname(place));
  removeEmptiedProject(home, folder);
  return place;
}

function moveIntoProject(folder: string, place: string, tries: number): void {
  makePrivateFolder(path.dirname(place));
  try {
    renameIntoPlace(folder, place);
  } catch (error) {
    if (hasErrorCode(error, 'ENOTEMPTY', 'EEXIST')) throw new KitError('io', `${place} already holds another handoff.`);
    if (!hasErrorCode(error, 'ENOENT') || tries === 1) throw error;
    moveIntoProject(folder, place, tries - 1);
  }
}

/** Call it with the folder that a handoff has left. The system refuses where anything else is in the project. */
export function removeEmptiedProject(home: Home, formerFolder: string): void {
  const project = path.dirname(formerFolder);
  if (path.dirname(project) === projectsFolder(home)) bestEffort(() => fs.rmdirSync(project));
}
