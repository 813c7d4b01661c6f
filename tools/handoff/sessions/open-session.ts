import type { StoredSession } from '../../harnesses/contract/store.ts';
import { openFile } from '../../lib/files/byte-source.ts';
import { openTranscript, type Transcript } from '../../transcript/transcript.ts';
import type { FoundSession } from './discover.ts';

export interface SessionToOpen extends Pick<FoundSession, 'harness' | 'unknownInStore'> {
  readonly stored: Pick<StoredSession, 'location' | 'open'>;
}

/** Opens a harness's session as that harness's, and closes it after use. */
export async function withTranscriptOf<T>(
  { harness, stored, unknownInStore }: SessionToOpen,
  use: (transcript: Transcript) => T,
): Promise<T> {
  const format = await harness.format();
  const transcript = openTranscript(stored.open?.() ?? openFile(stored.location), [format]);
  try {
    return use({ ...transcript, harness: harness.name, unknownInStore });
  } finally {
    transcript.close();
  }
}
