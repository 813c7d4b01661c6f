// A continuation prompt opens and closes with a line of ours. That is how the new session records where it came from,
// and how its own handoff later tells our text from the user's.

export const END_MARKER = '[end of handoff]';
export const SUPPLEMENT_HEADING = '## User supplement';

const MARKER = /^\[handoff-continue from=(\S+) project=(\S+) harness=(\S+) turn=(\d+)\]/m;

export interface Origin {
  readonly id: string;
  readonly project: string;
  readonly harness: string;
  /** What the user said up to this turn is handed on. Later turns, if any, follow as the session's own history. */
  readonly turn: number;
}

export function markerLine({ id, project, harness, turn }: Origin): string {
  const [from, filed, source] = [id, project, harness].map(encodeURIComponent);
  return `[handoff-continue from=${from} project=${filed} harness=${source} turn=${turn}]`;
}

export function findMarker(text: string): (Origin & { readonly index: number }) | undefined {
  const match = MARKER.exec(text);
  if (!match) return undefined;
  try {
    const [id = '', project = '', harness = '', turn] = match.slice(1).map(decodeURIComponent);
    return { id, project, harness, turn: Number(turn), index: match.index };
  } catch {
    return undefined;
  }
}
