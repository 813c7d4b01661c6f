// How the folder in which the work goes on differs from what the session left.
import type { Repository } from '../../git/repository.ts';
import type { Payload } from '../payload.ts';
import type { SentWork } from '../store/arrival.ts';
import { fileDrift } from './file-drift.ts';
import { historyDrift } from './history-drift.ts';
import type { RecordedEdit } from './recorded-edits.ts';
import type { Likeness } from './sent-work.ts';

const NO_TIMES = '- The session recorded no times, so a change made before its handoff was built is not seen.';
const WORK_IS_MISSING =
  "- Some of the session's work is MISSING here, so its checks say nothing about this code. Get that work, or do it again.";

export interface LeftBySession {
  readonly payload: Payload;
  readonly endedAt: string;
  readonly sent: SentWork | undefined;
  /** It reads the whole timeline, so it is called only where a file is in doubt. */
  edits(): ReadonlyMap<string, readonly RecordedEdit[]>;
}

export interface Checkout {
  readonly repository: Repository;
  readonly head: string | undefined;
  readonly branch: string | undefined;
  /** Paths from the top, as are the keys of `likeSent`. */
  readonly uncommitted: readonly string[];
  readonly likeSent: ReadonlyMap<string, Likeness>;
}

/** Lines for a list. */
export interface Differences {
  /** Commits and code, which the checks may have depended on. */
  readonly missing: readonly string[];
  readonly others: readonly string[];
}

export interface Drift {
  readonly lines: readonly string[];
  readonly lacksWork: boolean;
}

/** `checkout` is absent where git cannot be asked. */
export function findDrift(left: LeftBySession, folder: string, checkout?: Checkout): Drift {
  const history = checkout ? historyDrift(left, checkout) : { missing: [], others: [] };
  const files = fileDrift(left, folder, checkout);
  const missing = [...history.missing, ...files.missing];
  const lacksWork = missing.length > 0;
  const caveats = left.payload.endedAt === null ? [NO_TIMES] : [];
  return {
    lines: [...(lacksWork ? [WORK_IS_MISSING] : []), ...missing, ...caveats, ...history.others, ...files.others],
    lacksWork,
  };
}
