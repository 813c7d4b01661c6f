import { KitError } from '../../lib/errors/errors.ts';
import type { LedgerRecord } from '../../lib/ledger/chain.ts';
import { mergeRanges, rangesInclude, type SeqRange } from '../../lib/ledger/ranges.ts';
import { oneLine } from '../../lib/text/printable.ts';
import type { TurnClass } from '../../transcript/turn.ts';
import type { NumberedTurn } from './timeline.ts';
import { turnsInOrder, type View } from './view.ts';

export type ShownTurn = NumberedTurn & { readonly abandoned: boolean };

export interface TurnSelection {
  /** In order and apart. All turns where absent. */
  readonly ranges?: readonly SeqRange[];
  /** All where empty. */
  readonly classes?: readonly TurnClass[];
  /** Leaves abandoned turns out. Otherwise they are marked. */
  readonly onlyLive?: boolean;
  /** Only so many, from the end of what the rest selects. */
  readonly last?: number;
}

/** In the order in which they happened. */
export function* selectTurns(view: View, selection: TurnSelection): Generator<ShownTurn> {
  const { ledger, live } = view.manifest.timeline;
  const { ranges = [[1, ledger.records]], classes = [], onlyLive, last } = selection;
  // Counted first, since the last turns may be too many to keep.
  let toSkip = last === undefined ? 0 : countTurns(view, selection) - last;
  for (const record of turnsInOrder(view, ranges)) {
    const abandoned = !rangesInclude(live, record.seq);
    if ((abandoned && onlyLive) || (classes.length > 0 && !classes.includes(record.class))) continue;
    const { hash, follows, ...turn } = record as LedgerRecord<NumberedTurn>;
    if (toSkip-- <= 0) yield { ...turn, abandoned };
  }
}

/** How many the selection holds before `last` cuts it. */
export function countTurns(view: View, selection: TurnSelection): number {
  const turns = selectTurns(view, { ...selection, last: undefined });
  let total = 0;
  while (!turns.next().done) total++;
  return total;
}

/** Any of `7`, `7..9`, `7..` and `..9`, with commas between. A `#` before a number is allowed, as the brief writes it. */
export function parseTurnList(written: string): SeqRange[] {
  return mergeRanges(written.split(',').map((item) => parseTurnRange(item.trim())));
}

function parseTurnRange(written: string): SeqRange {
  const [, from, dots, to] = /^#?(\d+)?(\.\.)?#?(\d+)?$/.exec(written) ?? [];
  const first = Number(from ?? 0);
  const last = dots ? Number(to ?? Number.MAX_SAFE_INTEGER) : first;
  if ((from ?? to) !== undefined && (dots || to === undefined) && first <= last) return [first, last];
  const expected = 'N, or A..B with A not above B, or several of these with commas between';
  throw new KitError('usage', `--turns must be ${expected}, but got "${written}".`);
}

/** A turn that is not stored has no number. */
export function formatTurn(turn: Omit<ShownTurn, 'seq' | 'abandoned'> & Partial<ShownTurn>): string {
  const number = turn.seq !== undefined && `#${turn.seq}`;
  const withoutCode = turn.failed ? 'failed' : turn.unstatedExit === 'presumed_zero' && 'presumably exit 0';
  const outcome = turn.exitCode === undefined ? withoutCode : `exit ${turn.exitCode}`;
  const remarks = [
    turn.bySubagent && '(sub-agent)',
    turn.abandoned && '(abandoned)',
    turn.damage === 'unproven' && '(unproven)',
  ];
  const heading = [number, turn.class, turn.kind, turn.tool, outcome, turn.ts, ...remarks];
  const command = turn.kind === 'result' && turn.command !== undefined && `$ ${turn.command}`;
  const attached = turn.subagent ?? turn.inheritance ?? (turn.text === '' && (turn.todos ?? turn.files));
  const body = [command, turn.text.trimEnd(), attached && JSON.stringify(attached, undefined, 2)];
  return `${[oneLine(heading.filter(Boolean).join(' ')), ...body.filter(Boolean)].join('\n')}\n\n`;
}
