// A continuation prompt opens and closes with a line of ours. That is how the new session records where it came from,
// and how its own handoff later tells our text from the user's.

export const END_MARKER = '[end of handoff]';
export const SUPPLEMENT_HEADING = '## User supplement';
/** The two messages that are ours, though a session stores them as the agent's and the user's. */
export const NO_REPLY = '[handoff-kit] No reply is recorded here.';
export const CARRY_ON = '[handoff-kit] Carry on with the work from where it stopped.';

const MARKER = /^\[handoff-continue from=(\S+) project=(\S+) harness=(\S+) turn=(\d+)(?: replayed=(\d+))?\]/m;

export interface Origin {
  readonly id: string;
  readonly project: string;
  readonly harness: string;
  /** The last turn that is handed on. The source may have grown since. */
  readonly turn: number;
  /** In a native session, the turns from this one on follow as its own history. */
  readonly replayed?: number;
}

export function markerLine({ id, project, harness, turn, replayed }: Origin): string {
  const [from, filed, source] = [id, project, harness].map(encodeURIComponent);
  const native = replayed === undefined ? '' : ` replayed=${replayed}`;
  return `[handoff-continue from=${from} project=${filed} harness=${source} turn=${turn}${native}]`;
}

export function findMarker(text: string): (Origin & { readonly index: number }) | undefined {
  const match = MARKER.exec(text);
  if (!match) return undefined;
  try {
    const [id = '', project = '', harness = ''] = match.slice(1, 4).map(decodeURIComponent);
    const replayed = match[5] === undefined ? undefined : Number(match[5]);
    return { id, project, harness, turn: Number(match[4]), replayed, index: match.index };
  } catch {
    return undefined;
  }
}
