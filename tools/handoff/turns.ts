import { KitError } from '../lib/errors.ts';
import type { LedgerRecord } from '../lib/ledger/chain.ts';
import { oneLine } from '../lib/printable.ts';
import type { TurnClass } from '../transcript/turn.ts';
import { rangesInclude, type SeqRange } from './store/ranges.ts';
import type { NumberedTurn } from './store/timeline.ts';
import { turnsInOrder, type View } from './store/view.ts';

export type ShownTurn = NumberedTurn & { readonly abandoned: boolean };

export interface TurnSelection {
  readonly range?: SeqRange;
  /** All where empty. */
  readonly classes?: readonly TurnClass[];
}

/** Abandoned turns are among them, marked. */
export function* selectTurns(view: View, { range, classes = [] }: TurnSelection): Generator<ShownTurn> {
  for (const record of turnsInOrder(view, [range ?? [1, view.manifest.timeline.ledger.records]])) {
    if (classes.length > 0 && !classes.includes(record.class)) continue;
    const { hash, follows, ...turn } = record as LedgerRecord<NumberedTurn>;
    yield { ...turn, abandoned: !rangesInclude(view.manifest.timeline.live, turn.seq) };
  }
}

/** `7`, `7..9`, `7..` or `..9`. A `#` before a number is allowed, as the brief writes it. */
export function parseTurnRange(written: string): SeqRange {
  const [, from, dots, to] = /^#?(\d+)?(\.\.)?#?(\d+)?$/.exec(written) ?? [];
  const first = Number(from ?? 0);
  const last = dots ? Number(to ?? Number.MAX_SAFE_INTEGER) : first;
  if ((from ?? to) !== undefined && (dots || to === undefined) && first <= last) return [first, last];
  throw new KitError('usage', `--turns must be N, or A..B with A not above B, but got "${written}".`);
}

export function formatTurn(turn: ShownTurn): string {
  const outcome = turn.exitCode === undefined ? turn.failed && 'failed' : `exit ${turn.exitCode}`;
  const heading = [`#${turn.seq}`, turn.class, turn.kind, turn.tool, outcome, turn.ts, turn.abandoned && '(abandoned)'];
  const command = turn.kind === 'result' && turn.command !== undefined && `$ ${turn.command}`;
  const attached = turn.subagent ?? turn.inheritance ?? (turn.text === '' && (turn.todos ?? turn.files));
  const body = [command, turn.text.trimEnd(), attached && JSON.stringify(attached, undefined, 2)];
  return `${[oneLine(heading.filter(Boolean).join(' ')), ...body.filter(Boolean)].join('\n')}\n\n`;
}
