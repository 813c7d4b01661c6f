// A verdict on a handoff that its session has left behind would miss the latest edits and failures.
import { rmSync, statSync } from 'node:fs';
import path from 'node:path';
import { findHarness } from '../../harnesses/index.ts';
import { makeScratchFolder } from '../../harnesses/launch/scratch-folder.ts';
import { bestEffort, unlessFaulty } from '../../lib/errors/best-effort.ts';
import { asKitError } from '../../lib/errors/errors.ts';
import type { Home } from '../../lib/handoff-root.ts';
import { commandLine } from '../../lib/text/wording.ts';
import { copyToSpareRoot } from '../continuation/spare-copy.ts';
import type { Located } from '../store/locate.ts';
import type { Manifest } from '../store/manifest.ts';
import { isAnothers } from '../store/namesakes.ts';
import { verifyFolder } from '../store/verify.ts';
import { withView } from '../store/view.ts';
import { type FoundSession, identityOf } from './discover.ts';
import { sessionsNamed } from './select.ts';

const GONE_ON = 'The session has gone on since it was captured';

type Warn = (message: string) => void;

/**
 * Gives `judge` the handoff as a build would make it now. That build happens in a copy, so the store is only read.
 * A damaged handoff is given as it is, to be reported as such.
 */
export async function withLatestTurns<T>(
  home: Home,
  located: Located,
  warn: Warn,
  judge: (latest: Located) => Promise<T>,
): Promise<T> {
  const view = unlessFaulty(() => withView(located.folder, ({ manifest, arrival }) => ({ manifest, arrival })));
  if (!view || view.arrival) return judge(located);
  const { manifest } = view;
  const session = await sessionOf(home, located, manifest, warn);
  const hasGoneOn = session ? session.activeAt > Date.parse(manifest.builtAt) : hasFileGoneOn(manifest);
  if (!hasGoneOn || !verifyFolder(located).ok) return judge(located);

  const { optionsOf, renewHandoff } = await import('../build/renew.ts');
  const { buildSession } = await import('./build-session.ts');
  let spare: Home | undefined;
  const buildCopy = async (): Promise<Located> => {
    spare = { ...home, root: makeScratchFolder(home) };
    const copy = copyToSpareRoot(located.folder, spare);
    const built = await (session ? buildSession(spare, session, optionsOf(view)) : renewHandoff(spare, copy, warn));
    if (built.status === 'up-to-date') return located;
    warn(`${GONE_ON}. Its new turns count here. To store them, run: ${commandLine(['handoff', 'build', located.id])}`);
    return built;
  };
  const settleForStored = (error: unknown): Located => {
    const fault = asKitError(error);
    if (!fault) throw error;
    warn(`${GONE_ON}, and what it did since is not judged. ${fault.message}`);
    return located;
  };
  try {
    return await judge(await buildCopy().catch(settleForStored));
  } finally {
    if (spare) rmSync(spare.root, { recursive: true, force: true });
  }
}

async function sessionOf(
  home: Home,
  { folder }: Located,
  manifest: Manifest,
  warn: Warn,
): Promise<FoundSession | undefined> {
  const harness = findHarness(manifest.harness);
  const { id } = manifest.session;
  if (!harness || !id) return undefined;
  const named = await sessionsNamed(home, id, { harnesses: [harness], warn });
  return named.find((session) => session.id === id && !isAnothers(folder, identityOf(session)));
}

/** For a handoff that was built from a file which no harness lists. */
function hasFileGoneOn({ sources, builtAt }: Manifest): boolean {
  const source = sources.at(-1);
  const stats = source && path.isAbsolute(source.path) ? bestEffort(() => statSync(source.path)) : undefined;
  return stats?.isFile() === true && stats.size !== source?.bytes && stats.mtimeMs > Date.parse(builtAt);
}
