import { readCache, writeCache } from '../../lib/files/cache.ts';
import type { Home } from '../../lib/handoff-root.ts';
import type { BuildResult } from '../build/build.ts';
import { readCatalog } from '../store/catalog.ts';
import { wasRemoved } from '../store/namesakes.ts';
import { captureStamper } from './capture-stamp.ts';
import { handoffFinder } from './captured.ts';
import { type FoundSession, identityOf } from './discover.ts';
import { upgradeLeftBehind } from './left-behind.ts';
import type { Attempt } from './sharing/attempt.ts';
import { buildMany } from './sharing/build-many.ts';

const CACHE_NAME = 'captured';

export interface CaptureReport {
  readonly built: BuildResult[];
  readonly unchanged: number;
  /** Removed by the user, so left alone. */
  readonly removed: number;
  readonly failed: { readonly id: string; readonly harness: string; readonly message: string }[];
}

/**
 * Builds whatever is new or changed, going on past a session that fails. Then it upgrades the stored handoffs that have
 * no session: all, or those of the folders that `contains` accepts.
 */
export async function captureSessions(
  home: Home,
  sessions: readonly FoundSession[],
  onProgress: (done: number, total: number) => void,
  contains?: (cwd: string) => boolean,
): Promise<CaptureReport> {
  const stamps = new Map(readCache<[string, string][]>(home, CACHE_NAME));
  const { handoffs } = readCatalog(home);
  const handoffOf = handoffFinder(handoffs);
  const filed = new Map(sessions.map((session) => [session, handoffOf(session)]));
  const kept = sessions.filter((session) => filed.get(session) || !wasRemoved(home, identityOf(session)));

  const stampOf = captureStamper(home);
  const pending = kept.filter((session) => {
    const handoff = filed.get(session);
    const stamp = handoff && stampOf(session, handoff.folder);
    return !stamp || stamp !== stamps.get(keyOf(session));
  });
  const attempts = new Map<FoundSession, Attempt>();
  await buildMany(home, pending, (session, attempt) => {
    attempts.set(session, attempt);
    const stamp = attempt.status !== 'failed' && stampOf(session, attempt.folder);
    if (stamp) stamps.set(keyOf(session), stamp);
    onProgress(attempts.size, pending.length);
  });
  const { built, failed } = sortOut(pending, attempts);

  const seen = new Set(Array.from(filed.values(), (handoff) => handoff?.id));
  const withoutSession = handoffs.filter(({ id }) => !seen.has(id));
  const left = await upgradeLeftBehind(home, { handoffs: withoutSession, contains, stamps });
  if (stamps.size > 0) writeCache(home, CACHE_NAME, [...stamps]);
  return {
    built: [...built, ...left.built],
    unchanged: kept.length - built.length - failed.length,
    removed: sessions.length - kept.length,
    failed: [...failed, ...left.failed],
  };
}

/** In the order of the sessions, whichever was done first. */
function sortOut(
  sessions: readonly FoundSession[],
  attempts: ReadonlyMap<FoundSession, Attempt>,
): Pick<CaptureReport, 'built' | 'failed'> {
  const built: CaptureReport['built'] = [];
  const failed: CaptureReport['failed'] = [];
  for (const session of sessions) {
    const attempt = attempts.get(session);
    if (attempt?.status === 'failed') {
      failed.push({ id: session.id, harness: session.harness.name, message: attempt.message });
    } else if (attempt && attempt.status !== 'up-to-date') built.push(attempt);
  }
  return { built, failed };
}

function keyOf({ harness, stored }: FoundSession): string {
  return `${harness.name} ${stored.location}`;
}
