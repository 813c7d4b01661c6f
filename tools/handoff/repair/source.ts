import { existsSync } from 'node:fs';
import path from 'node:path';
import { findHarness } from '../../harnesses/index.ts';
import { asKitError, KitError } from '../../lib/errors/errors.ts';
import type { Home } from '../../lib/handoff-root.ts';
import { peekInfo } from '../../transcript/transcript.ts';
import { withTranscript } from '../build/open-source.ts';
import { type OpenSource, withSession } from '../sessions/build-session.ts';
import type { FoundSession } from '../sessions/discover.ts';
import { sessionsNamed } from '../sessions/select.ts';
import type { Remains } from './remains.ts';

type Use<T> = (source: OpenSource) => T;

/** The result of the first source that can be used: the session in its harness, then the file that was built from. */
export async function withOwnSource<T>(
  home: Home,
  remains: Remains,
  use: Use<T>,
  warn: (message: string) => void,
): Promise<T | undefined> {
  for (const open of await findSources<T>(home, remains)) {
    try {
      return await open(use);
    } catch (error) {
      const fault = asKitError(error);
      // A failure to write under the root is not the source's fault, so the repair stops and does not go on without the
      // source.
      if (!fault || (fault !== error && fault.message.includes(home.root))) throw error;
      warn(`The source cannot be used. ${fault.message}`);
    }
  }
  return undefined;
}

/** Refuses a file that holds another session. */
export function withSourceFile<T>(
  home: Home,
  { manifest, description }: Remains,
  file: string,
  use: Use<T>,
): Promise<T> {
  return withTranscript(file, home.cwd, (transcript) => {
    const { id, cwd } = peekInfo(transcript);
    const { session } = description;
    const isSame = id === session.id || (id === undefined && !manifest);
    if (!isSame) throw new KitError('not_found', `${transcript.named.name} holds another session.`);
    const harness = transcript.harness && (findHarness(session.harness ?? '')?.name ?? transcript.harness);
    return use({ home, transcript: { ...transcript, harness }, cwd });
  });
}

async function findSources<T>(home: Home, remains: Remains): Promise<((use: Use<T>) => Promise<T>)[]> {
  const { sourcePath = '' } = remains;
  const sessions = await ownSession(home, remains);
  const isOtherFile = path.isAbsolute(sourcePath) && sourcePath !== sessions[0]?.stored.location;
  const files = isOtherFile && existsSync(sourcePath) ? [sourcePath] : [];
  return [
    ...sessions.map((session) => (use: Use<T>) => withSession(home, session, use)),
    ...files.map((file) => (use: Use<T>) => withSourceFile(home, remains, file, use)),
  ];
}

/** None where the harness is unknown and several have a session with the id. */
async function ownSession(home: Home, { description }: Remains): Promise<FoundSession[]> {
  const { id = description.id, harness: name } = description.session;
  const harness = findHarness(name ?? '');
  if (!harness && (name !== undefined || description.sources.length > 0)) return [];
  const named = await sessionsNamed(home, id, { harnesses: harness && [harness], warn() {} });
  const sessions = named.filter((session) => session.id === id);
  return sessions.length === 1 ? sessions : [];
}
