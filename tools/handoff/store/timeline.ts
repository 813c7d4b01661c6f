import type { LedgerEnd } from '../../lib/ledger/chain.ts';
import { rangesInclude, type SeqRange } from '../../lib/ledger/ranges.ts';
import { checkedLines, parseRecord } from '../../lib/ledger/reader.ts';
import type { Subagent, Todo, Turn, TurnClass } from '../../transcript/turn.ts';
import type { ChainLink, Plan, SubagentReport, UserWords } from '../payload.ts';
import type { DamageMark } from './loss.ts';

/** What a continuation takes over from the session before it. */
export interface Inheritance {
  readonly chain: readonly ChainLink[];
  readonly goal: Omit<UserWords, 'kind'> | undefined;
  readonly words: readonly UserWords[];
  readonly todos: readonly Todo[];
  readonly plan?: Plan;
  /** What the user added to the continuation prompt. */
  readonly note: string | undefined;
}

/** A turn as stored: redacted, and with what other files had to add at the time. */
export interface StoredTurn extends Turn {
  readonly class: TurnClass;
  /** The turn that it follows, where that is not the record before it. 0 is the start. */
  readonly after?: number;
  readonly subagent?: Subagent & Partial<Omit<SubagentReport, 'seq' | 'id' | 'source'>>;
  readonly inheritance?: Inheritance;
  /** Set by a repair, and gone once the turn is read from the source again. */
  readonly damage?: DamageMark;
}

/** Changes which turns make up the conversation. Retired turns stay where they are. */
export interface Rewind {
  readonly kind: 'rewind';
  readonly retire: readonly SeqRange[];
  readonly restore: readonly SeqRange[];
}

export type NumberedTurn = StoredTurn & {
  readonly seq: number;
  /** On a turn that is out of `seq` order: the last turn before it that is in order, or 0. It is not stored. */
  readonly follows?: number;
};

export function parentOf({ seq, after }: Pick<NumberedTurn, 'seq' | 'after'>): number {
  return after ?? seq - 1;
}

/** The turns in these ranges, or all turns, each checked against the chain. */
export function* readTurns(file: string, end: LedgerEnd, ranges?: readonly SeqRange[]): Generator<NumberedTurn> {
  const last = ranges ? (ranges.at(-1)?.[1] ?? 0) : end.records;
  let seq = 0;
  for (const line of checkedLines(file, end)) {
    if (++seq > last) return;
    if (ranges && !rangesInclude(ranges, seq)) continue;
    const record = parseRecord<StoredTurn | Rewind>(line);
    if (record.kind !== 'rewind') yield record;
  }
}
