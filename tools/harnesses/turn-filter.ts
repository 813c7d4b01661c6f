// A follower that may put turns after any turn, a call included, and so must not be run twice over one timeline.
import { withFolderInCommand } from '../transcript/command-folder.ts';
import type { Restater } from '../transcript/format.ts';
import type { SessionInfo, Turn } from '../transcript/turn.ts';
import type { Followed } from './tool-follower.ts';

const SCRIPT_TOOL = 'exec';

export function restaterOfFilter(filter: (turn: Turn) => Followed, { cwd }: Readonly<SessionInfo>): Restater {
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
