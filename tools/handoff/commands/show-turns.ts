import type { Io } from '../../lib/cli/io.ts';
import type { Outcome } from '../../lib/cli/verb.ts';
import { asKitError } from '../../lib/errors/errors.ts';
import { printableJson } from '../../lib/text/printable.ts';
import { lossNotice } from '../store/loss.ts';
import { countTurns, formatTurn, type ShownTurn, selectTurns, type TurnSelection } from '../store/select-turns.ts';
import type { View } from '../store/view.ts';

/** Each is printed as it is read, so memory does not grow with their number. A closed pipe ends it. */
export function printTurns(io: Io, view: View, selection: TurnSelection): Outcome {
  warnOfLoss(io, view);
  let found = false;
  for (const turn of selectTurns(view, selection)) {
    found = true;
    if (!io.print(formatTurn(turn))) break;
  }
  if (!found) io.inform(`No such turns. The timeline runs from #1 to #${view.manifest.timeline.ledger.records}.`);
  return {};
}

export function printTurnsAsJson(io: Io, view: View, selection: TurnSelection): Outcome {
  warnOfLoss(io, view);
  // A first pass meets any damage while the failure can still be the one value that is printed.
  if (countTurns(view, selection) === 0) return { json: [] };
  try {
    printList(io, selectTurns(view, selection));
    return {};
  } catch (error) {
    const fault = asKitError(error);
    if (!fault) throw error;
    io.inform(`The list is cut short, since the handoff changed or could not be read. ${fault.message}`);
    return { exitCode: 1 };
  }
}

export function warnOfLoss(io: Io, { manifest }: View): void {
  if (manifest.timeline.loss) io.warn(lossNotice(manifest.timeline.loss));
}

function printList(io: Io, turns: Iterable<ShownTurn>): void {
  let separator = '';
  io.stdout.write('[');
  try {
    for (const turn of turns) {
      const item = printableJson([turn], 2).slice('['.length, -'\n]'.length);
      if (!io.stdout.write(separator + item)) return;
      separator = ',';
    }
  } finally {
    io.stdout.write('\n]\n');
  }
}
