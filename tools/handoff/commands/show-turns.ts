import { inform, printText, STDOUT, writeRaw } from '../../lib/cli/output.ts';
import type { Outcome } from '../../lib/cli/verb.ts';
import { asKitError } from '../../lib/errors/errors.ts';
import { printableJson } from '../../lib/text/printable.ts';
import type { View } from '../store/view.ts';
import { countTurns, formatTurn, type ShownTurn, selectTurns, type TurnSelection } from '../turns.ts';

/** Each is printed as it is read, so memory does not grow with their number. A closed pipe ends it. */
export function printTurns(view: View, selection: TurnSelection): Outcome {
  let found = false;
  for (const turn of selectTurns(view, selection)) {
    found = true;
    if (!printText(formatTurn(turn))) break;
  }
  if (!found) inform(`No such turns. The timeline runs from #1 to #${view.manifest.timeline.ledger.records}.`);
  return {};
}

export function printTurnsAsJson(view: View, selection: TurnSelection): Outcome {
  // A first pass meets any damage while the failure can still be the one value that is printed.
  if (countTurns(view, selection) === 0) return { json: [] };
  try {
    printList(selectTurns(view, selection));
    return {};
  } catch (error) {
    const fault = asKitError(error);
    if (!fault) throw error;
    inform(`The list is cut short, since the handoff changed or could not be read. ${fault.message}`);
    return { exitCode: 1 };
  }
}

function printList(turns: Iterable<ShownTurn>): void {
  let separator = '';
  writeRaw(STDOUT, '[');
  try {
    for (const turn of turns) {
      const item = printableJson([turn], 2).slice('['.length, -'\n]'.length);
      if (!writeRaw(STDOUT, separator + item)) return;
      separator = ',';
    }
  } finally {
    writeRaw(STDOUT, '\n]\n');
  }
}
