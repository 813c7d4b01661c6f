import type { Surroundings } from '../../lib/places/user-folders.ts';
import { commandOf } from '../../lib/shell/words.ts';
import type { Places } from '../policy/places.ts';
import type { Policy } from '../policy/policy.ts';
import { rankOf } from '../policy/risk.ts';
import type { Act } from './act.ts';
import { quoted } from './program-acts.ts';
import { walkCommand } from './shell-walk.ts';

export interface CommandRequest {
  readonly command: readonly string[];
  /** It can raise the command's class, not lower it. */
  readonly risk?: string;
}

/** The acts that reading the command shows. A higher risk class that the caller states comes first, as one more. */
export function actsOfCommand(request: CommandRequest, policy: Policy, places: Places, where: Surroundings): Act[] {
  const { command, risk } = request;
  const acts = walkCommand(command, policy, places, where);
  if (risk === undefined || acts.some((act) => rankOf(act.risk) >= rankOf(risk))) return acts;
  const subjects = acts[0]?.subjects ?? [];
  return [{ type: 'command', risk, description: `As stated, ${quoted(commandOf(command))}`, subjects }, ...acts];
}
