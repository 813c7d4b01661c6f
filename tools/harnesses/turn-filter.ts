// What can be read from turns alone is read by a filter, so that one piece of code serves a log and a stored timeline.
import { withFolderInCommand } from '../transcript/command-folder.ts';
import type { Restater } from '../transcript/format.ts';
import type { SessionInfo, Turn } from '../transcript/turn.ts';

/** A turn with what is now known of it, and then the turns that follow from it. */
export type Turns = readonly [Turn, ...Turn[]];

/** A filter's memory: plain JSON, with nothing inherited that an id could name. */
export type Table<Entry> = Partial<Record<`#${string}`, Entry>>;

const SCRIPT_TOOL = 'exec';

export function restaterOf(filter: (turn: Turn) => Turns, { cwd }: Readonly<SessionInfo>): Restater {
  let isUpToDate = false;
  return (stored) => {
    isUpToDate ||= hasBeenFiltered(stored);
    if (isUpToDate) return [stored];
    const [first, ...added] = filter(stored);
    return [withFolderInCommand(first, cwd), ...added.map((turn) => withFolderInCommand(turn, cwd))];
  };
}

/** A filter adds no turn before it has given one of these facts, and no earlier release gave them. */
function hasBeenFiltered({ tool, command, files, reads, todoChange, running, outputOf }: Turn): boolean {
  const scriptFact = tool === SCRIPT_TOOL ? (command ?? files ?? reads ?? todoChange) : undefined;
  return (scriptFact ?? running ?? outputOf) !== undefined;
}

export function takeFrom<Entry>(table: Table<Entry>, id: string | undefined): Entry | undefined {
  const entry = table[`#${id}`];
  delete table[`#${id}`];
  return entry;
}

export function isWindowsPath(folder: string | undefined): boolean {
  return /^(?:[A-Za-z]:[\\/]|\\\\)/.test(folder ?? '');
}
