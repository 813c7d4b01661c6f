import path from 'node:path';
import type { StoredSession } from '../../harnesses/contract/store.ts';
import { openFile } from '../../lib/files/byte-source.ts';
import { redact } from '../../lib/redaction/redact.ts';
import { ellipsize } from '../../lib/text/budget.ts';
import type { TranscriptFormat } from '../../transcript/format.ts';
import { plainSource } from '../../transcript/plain-source.ts';
import type { Ending } from '../../transcript/turn.ts';
import { findMarker } from '../continuation/marker.ts';
import { titleFrom, titleOfUntitledContinuation } from '../title.ts';
import { peekSession } from './peek.ts';

export const OUR_PROMPT = /^\[handoff-(?:review|summary)\]/;
/** Far more than a title shows, so that no secret straddles this cut and that one. */
const REDACTED_LENGTH = 4000;

export interface Description {
  readonly id: string;
  readonly cwd: string | undefined;
  readonly title: string;
  readonly ending: Ending;
  /** Epoch milliseconds of the last turn. The file's own time also moves when it is copied, or merely opened. */
  readonly activeAt: number;
  /** Started by this toolkit, for a review or a summary. */
  readonly isOurs: boolean;
}

/** `null` for a sub-agent's log, and `false` for a file with no turn. */
export function describeSession(stored: StoredSession, format: TranscriptFormat): Description | null | false {
  const raw = stored.openEnds?.() ?? stored.open?.() ?? openFile(stored.location);
  const source = plainSource(raw);
  try {
    const { info, firstPrompt = '', ending, lastTurnAt } = peekSession(source, format, source !== raw);
    if (info.parentSession !== undefined) return null;
    if (ending === undefined && info.forkedFrom === undefined) return false;
    const id = info.id ?? stored.id ?? path.parse(stored.location).name;
    const continued = findMarker(firstPrompt)?.id;
    const title =
      stored.title ?? info.title ?? (continued ? titleOfUntitledContinuation(continued) : firstPrompt || id);
    return {
      id,
      cwd: info.cwd,
      title: titleFrom(redact(ellipsize(title, REDACTED_LENGTH))),
      ending: ending ?? 'finished',
      activeAt: lastTurnAt ? Math.min(Date.parse(lastTurnAt), stored.modifiedAt) : stored.modifiedAt,
      isOurs: OUR_PROMPT.test(firstPrompt),
    };
  } finally {
    source.close();
  }
}
