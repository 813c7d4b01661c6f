import { relativeTo } from '../../lib/files/relative-path.ts';
import type { NumberedTurn } from '../store/timeline.ts';
import { turnsInOrder, type View } from '../store/view.ts';
import { type EditText, editShownBy, editTextOf } from '../work/edit-text.ts';

/** Of one file. The latest edits tell best what was left. */
const MAX_EDITS = 30;

export interface RecordedEdit extends EditText {
  readonly seq: number;
}

/** What editing tools were seen to take out of each file and put in, the earliest first. Paths are as in a payload. */
export function recordedEdits(view: View): Map<string, RecordedEdit[]> {
  const edits = new Map<string, RecordedEdit[]>();
  const unanswered = new Map<string | undefined, NumberedTurn>();
  for (const turn of turnsInOrder(view)) {
    if (turn.kind === 'call') {
      unanswered.set(turn.callId, turn);
      continue;
    }
    if (turn.class !== 'TOOL') continue;
    const call = unanswered.get(turn.callId);
    unanswered.delete(turn.callId);
    if (turn.failed) continue;
    for (const written of turn.files ?? call?.files ?? []) {
      const file = relativeTo(view.manifest.session.cwd, written);
      const edit = { seq: (call ?? turn).seq, ...editTextOf(editShownBy(call?.text ?? '', turn.text), file) };
      edits.set(file, [...(edits.get(file) ?? []), edit].slice(-MAX_EDITS));
    }
  }
  return edits;
}
