import { forksOf } from '../../harnesses/reading/formats.ts';
import { unlessFaulty } from '../../lib/errors/best-effort.ts';
import type { Surroundings } from '../../lib/places/user-folders.ts';
import type { Transcript } from '../../transcript/transcript.ts';

/** A file belongs to a fork of the harness if the user has named that fork, or if the file lies in the fork's store. */
export async function claimedByFork(
  transcript: Transcript,
  named: string | undefined,
  surroundings: Surroundings,
): Promise<Transcript> {
  for (const fork of await forksOf(transcript.format)) {
    const store = await fork.store();
    const sessions = unlessFaulty(() => store.list(surroundings, () => {})) ?? [];
    const isListed = sessions.some(({ location }) => location === transcript.named.name);
    if (isListed || fork.name === named) return { ...transcript, harness: fork.name };
  }
  return transcript;
}
