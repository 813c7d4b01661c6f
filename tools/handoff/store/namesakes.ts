// One id in two harnesses is two sessions. The first to be stored keeps the id, and the other's is `harness:id`.
import { findHarness } from '../../harnesses/index.ts';
import { unlessFaulty } from '../../lib/errors/best-effort.ts';
import type { Home } from '../../lib/handoff-root.ts';
import { foldersOfId } from './locate.ts';
import { readManifest } from './manifest.ts';
import { qualifiedId } from './names.ts';
import { removedFrom } from './removals.ts';

export interface SessionIdentity {
  readonly harness: string;
  readonly id: string;
  /** Its file, or the name that its store gives it. */
  readonly location: string;
}

/** The id that the session's handoff has, or would get. */
export function handoffIdOf(home: Home, session: SessionIdentity): string {
  const { harness, id } = session;
  const folders = foldersOfId(home, id);
  if (folders.some((folder) => !isAnothers(folder, session))) return id;
  const qualified = qualifiedId(harness, id);
  const isTaken = folders.length > 0 || (removedFrom(home, id) || harness) !== harness;
  const hasHadItsOwn = foldersOfId(home, qualified).length > 0 || removedFrom(home, qualified) !== undefined;
  return isTaken || hasHadItsOwn ? qualified : id;
}

/** In every project. */
export function foldersOfSession(home: Home, session: SessionIdentity): string[] {
  return foldersOfId(home, handoffIdOf(home, session)).filter((folder) => !isAnothers(folder, session));
}

/** Whether the user has removed its handoff, so that automatic capture must leave it out. */
export function wasRemoved(home: Home, session: SessionIdentity): boolean {
  return removedFrom(home, handoffIdOf(home, session)) !== undefined && foldersOfSession(home, session).length === 0;
}

/**
 * Whether the handoff is of another harness's session. It is false for a damaged handoff, and for one that names no
 * harness.
 */
export function isAnothers(folder: string, { harness, location }: SessionIdentity): boolean {
  const manifest = unlessFaulty(() => readManifest(folder));
  if (manifest?.session.harness === undefined || manifest.sources.some(({ path }) => path === location)) return false;
  return [manifest.session.harness, manifest.harness].every((name) => findHarness(name)?.name !== harness);
}
