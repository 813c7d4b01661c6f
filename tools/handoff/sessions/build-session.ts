import { existsSync } from 'node:fs';
import path from 'node:path';
import type { StoredSession } from '../../harnesses/contract/store.ts';
import { type Config, loadConfig } from '../../lib/config/config.ts';
import { openFile } from '../../lib/files/byte-source.ts';
import type { Home } from '../../lib/handoff-root.ts';
import { userConfigFolder } from '../../lib/places/user-folders.ts';
import { openTranscript } from '../../transcript/transcript.ts';
import { type BuildOptions, type BuildResult, buildFromTranscript } from '../build/build.ts';
import type { FoundSession } from './discover.ts';

export interface SessionToBuild extends Pick<FoundSession, 'harness' | 'unknownInStore'> {
  readonly stored: Pick<StoredSession, 'location' | 'open' | 'ranIn'>;
  readonly cwd?: string;
}

/** Builds a harness's session. It is filed by the config of the folder that it ran in, wherever we are called from. */
export async function buildSession(
  home: Home,
  { harness, stored, cwd, unknownInStore }: SessionToBuild,
  options: BuildOptions = {},
): Promise<BuildResult> {
  const format = await harness.format();
  const config = configFor(home, cwd);
  const transcript = openTranscript(stored.open?.() ?? openFile(stored.location), [format]);
  try {
    const placed = { ...options, cwd: cwd ?? folderByHash(home, stored) };
    return buildFromTranscript({ ...home, config }, { ...transcript, harness: harness.name, unknownInStore }, placed);
  } finally {
    transcript.close();
  }
}

/** That of a session which ran in this folder. Where the folder is unknown or gone, it is the user's own. */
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
