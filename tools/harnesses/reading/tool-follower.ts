// Most of what a tool did can be told from its name, its arguments and the text of its result. A timeline keeps all
// three, so one follower serves both the reader of a log and the restater of a stored handoff.
import { isDeepStrictEqual } from 'node:util';
import { asObject, type JsonObject, tryParseJson } from '../../lib/json/json.ts';
import { withFolderRestated } from '../../transcript/command-folder.ts';
import type { Restater } from '../../transcript/format.ts';
import type { SessionInfo, Turn } from '../../transcript/turn.ts';

/** A turn, and then any that follow from it. */
export type Followed = [Turn, ...Turn[]];

/** Is given the turns in order, and adds the facts that they show. */
export interface ToolFollower {
  call(call: Turn, input: JsonObject): Turn;
  result(result: Turn): Followed;
  /** Any other turn, such as the harness's notice that a command has ended. */
  other?(turn: Turn): Followed;
}

export function restaterOf(follower: ToolFollower, { cwd }: Readonly<SessionInfo>): Restater {
  return (stored) => {
    const [turn, ...further] = follow(follower, stored, cwd);
    const restated = withoutAbsentFacts(turn);
    const isSame = isDeepStrictEqual(restated, withoutAbsentFacts({ ...stored, folder: undefined }));
    return [isSame ? stored : restated, ...further.map((next) => withoutAbsentFacts({ ...next, ts: stored.ts }))];
  };
}

function follow(follower: ToolFollower, stored: Turn, cwd: string | undefined): Followed {
  if (stored.kind !== 'call') {
    const [turn, ...further] =
      stored.kind === 'result' ? follower.result(stored) : (follower.other?.(stored) ?? [stored]);
    return [{ ...turn, plan: stored.plan ?? turn.plan }, ...further];
  }
  const read = withFolderRestated(stored, follower.call(stored, asObject(tryParseJson(stored.text))), cwd);
  // Redaction may have left the arguments unreadable, so what was stored beside them stands.
  return [{ ...read, ...withoutAbsentFacts(stored), command: read.command, folder: undefined }];
}

function withoutAbsentFacts({ text, ...facts }: Turn): Turn {
  return { ...JSON.parse(JSON.stringify(facts)), text };
}
