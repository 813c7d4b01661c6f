import type { SeqRange } from './ranges.ts';

/** What a damaged ledger has lost. Whoever stores the salvaged records stores this with them. */
export interface Loss {
  /** Gone, or changed since they were written. */
  readonly missing: readonly SeqRange[];
  /** Kept, though nothing shows that they are as they were written. */
  readonly unproven: readonly SeqRange[];
  /** Without a head, nothing says whether more records followed the last. */
  readonly isEndUnknown: boolean;
}
