import { existsSync } from 'node:fs';
import path from 'node:path';
import type { StoredSession } from '../../harnesses/contract/store.ts';
import { type Config, loadConfig } from '../../lib/config/config.ts';
import type { Home } from '../../lib/handoff-root.ts';
import { userConfigFolder } from '../../lib/places/user-folders.ts';
import type { Transcript } from '../../transcript/transcript.ts';
import { type BuildOptions, type BuildResult, buildFromTranscript } from '../build/build.ts';
import { type SessionToOpen, withTranscriptOf } from './open-session.ts';

export interface SessionToBuild extends SessionToOpen {
  readonly stored: Pick<StoredSession, 'location' | 'open' | 'ranIn'>;
  readonly cwd?: string;
}

/** An open transcript, with the settings under which it is read and the folder that its store names. */
export interface OpenSource {
  readonly home: Home;
  readonly transcript: Transcript;
  readonly cwd: string | undefined;
}

/** Builds a harness's session. It is filed by the config of the folder that it ran in, wherever we are called from. */
export function buildSession(home: Home, session: SessionToBuild, options: BuildOptions = {}): Promise<BuildResult> {
  return withSession(home, session, (source) =>
    buildFromTranscript(source.home, source.transcript, { ...options, cwd: source.cwd }),
  );
}

export async function withSession<T>(home: Home, session: SessionToBuild, use: (source: OpenSource) => T): Promise<T> {
  const config = configFor(home, session.cwd);
  const cwd = session.cwd ?? folderByHash(home, session.stored);
  return withTranscriptOf(session, (transcript) => use({ home: { ...home, config }, transcript, cwd }));
}

/** The config for a session that ran in this folder. Where the folder is unknown or gone, it is the user's own. */
export function configFor(home: Home, cwd: string | undefined): Config {
  return loadConfig({ ...home, cwd: cwd !== undefined && existsSync(cwd) ? cwd : userConfigFolder(home) });
}

/** A store that keeps only a hash of the folder can still confirm ours, or one above it. */
function folderByHash({ cwd }: Home, { ranIn }: SessionToBuild['stored']): string | undefined {
  for (let folder = cwd; ranIn; folder = path.dirname(folder)) {
    if (ranIn(folder)) return folder;
    if (folder === path.dirname(folder)) break;
  }
  return undefined;
}
