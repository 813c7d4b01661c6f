import { pathMapperOf } from '../exchange/seen-here.ts';
import type { Payload } from '../payload.ts';
import { type View, withView } from '../store/view.ts';
import type { LeftBySession } from './drift.ts';
import { type RecordedEdit, recordedEdits } from './recorded-edits.ts';

/** `payload` is the view's current one. */
export function leftBySession({ folder, manifest, arrival }: View, payload: Payload): LeftBySession {
  const asInPayload = pathMapperOf(payload, arrival);
  const edits = (): Map<string, RecordedEdit[]> =>
    new Map(Array.from(withView(folder, recordedEdits), ([file, recorded]) => [asInPayload(file), recorded]));
  return { payload, endedAt: manifest.activeAt, sent: arrival?.work, edits };
}
