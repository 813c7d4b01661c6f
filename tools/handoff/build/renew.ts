import { existsSync } from 'node:fs';
import path from 'node:path';
import { KitError } from '../../lib/errors/errors.ts';
import type { Home } from '../../lib/handoff-root.ts';
import { peekInfo } from '../../transcript/transcript.ts';
import { overridesSetHere } from '../store/arrival.ts';
import { needsRebuilding } from '../store/edition.ts';
import { withLockedHandoff } from '../store/manage.ts';
import type { Manifest } from '../store/manifest.ts';
import { type View, withView } from '../store/view.ts';
import { type BuildOptions, type BuildResult, buildFromTranscript, resultOf } from './build.ts';
import { withTranscript } from './open-source.ts';
import { rebuildHandoff } from './rebuild.ts';

/**
 * Brings a stored handoff up to date that no harness has a session for: from the file that it was built from, or, if
 * that is gone, as far as its own timeline allows.
 */
export async function renewHandoff(home: Home, folder: string, warn: (message: string) => void): Promise<BuildResult> {
  const { manifest, change, arrival } = withView(folder, (view) => view);
  // An imported handoff stays as it is: its paths are another machine's, and the sender's next revision must extend its
  // timeline.
  if (arrival) return resultOf('up-to-date', manifest, folder);
  const built = await buildFromOwnSource(home, manifest, warn);
  if (built) return built;
  const reference = `${manifest.project}/${manifest.id}`;
  if (needsRebuilding(manifest)) return { ...(await rebuildHandoff(home, reference)), status: 'updated' };
  if (change === 'none') return resultOf('up-to-date', manifest, folder);
  // Taking the lock finishes or undoes the change that a crash left.
  return withLockedHandoff(home, reference, (view) => resultOf('up-to-date', view.manifest, view.folder));
}

/** The options with which a build arrives at this very handoff. */
export function optionsOf({ manifest, arrival }: Pick<View, 'manifest' | 'arrival'>): BuildOptions {
  return {
    ...overridesSetHere(manifest, arrival),
    session: manifest.id,
    project: manifest.project,
    mayHaveMoved: true,
  };
}

async function buildFromOwnSource(
  home: Home,
  manifest: Manifest,
  warn: (message: string) => void,
): Promise<BuildResult | undefined> {
  const source = manifest.sources.at(-1)?.path ?? '';
  if (!path.isAbsolute(source) || !existsSync(source)) return undefined;
  try {
    return await withTranscript(source, home.cwd, (transcript) => {
      if (peekInfo(transcript).id !== manifest.session.id) {
        throw new KitError('not_found', `${source} now holds another session.`);
      }
      const harness = transcript.harness && (manifest.session.harness ?? transcript.harness);
      return buildFromTranscript(home, { ...transcript, harness }, optionsOf({ manifest }));
    });
  } catch (error) {
    if (!(error instanceof KitError) || error.code !== 'not_found') throw error;
    warn(`The stored handoff is used as it is. ${error.message}`);
    return undefined;
  }
}
