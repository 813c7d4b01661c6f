import type { Start } from '../continuation/starts.ts';
import type { Reference } from '../http/requests.ts';
import type { Panel } from '../panel.ts';
import { runPageVerb } from '../run-page-verb.ts';
import type { HandoffDetail } from './detail.ts';

export interface ShownHandoff extends HandoffDetail {
  /** The continuations of it that this run of the panel has made, the newest first. */
  readonly starts: readonly Start[];
}

export async function showHandoff(panel: Panel, reference: Reference, abandoned: AbortSignal): Promise<ShownHandoff> {
  const detail = await runPageVerb(panel.surroundings, 'describe-handoff', reference, abandoned);
  // The command that it was created with also has the model and the effort that were chosen.
  const chosen = detail.resume.way === 'session' ? panel.starts.ofSession(detail.id)?.command : undefined;
  const resume = { ...detail.resume, command: chosen ?? detail.resume.command };
  return { ...detail, resume, starts: panel.starts.from(detail.id) };
}
