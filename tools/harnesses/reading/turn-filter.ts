// A follower that may put turns after any turn, a call included, and so must not be run twice over one timeline.
import { withFolderInCommand } from '../../transcript/command-folder.ts';
import type { Restater } from '../../transcript/format.ts';
import type { SessionInfo, Turn } from '../../transcript/turn.ts';
import type { Followed } from './tool-follower.ts';

const SCRIPT_TOOL = 'exec';

export interface TurnFilter {
  read(turn: Turn): Followed;
}

/** Each filter reads what the one before it gave. */
export function chain(...filters: readonly TurnFilter[]): TurnFilter {
  return {
    read(turn) {
      let turns = [turn];
      for (const filter of filters) turns = turns.flatMap((each) => filter.read(each));
      const [first = turn, ...rest] = turns;
      return [first, ...rest];
    },
  };
}

export function restaterOfFilter(filter: TurnFilter, { cwd }: Readonly<SessionInfo>): Restater {
  let isUpToDate = false;
  return (stored) => {
    isUpToDate ||= hasBeenFiltered(stored);
    if (isUpToDate) return [stored];
    const [first, ...added] = filter.read(stored);
    return [withFolderInCommand(first, cwd), ...added.map((turn) => withFolderInCommand(turn, cwd))];
  };
}

/**
 * Whether a filter has been over these turns already. Only filters give these facts, and no earlier release gave them.
 */
function hasBeenFiltered({ tool, command, files, reads, todoChange, running, outputOf }: Turn): boolean {
  const scriptFact = tool === SCRIPT_TOOL ? (command ?? files ?? reads ?? todoChange) : undefined;
  return (scriptFact ?? running ?? outputOf) !== undefined;
}
