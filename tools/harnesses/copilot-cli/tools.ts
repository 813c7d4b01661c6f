import { asObject, asObjects, asString, type JsonObject } from '../../lib/json/json.ts';
import type { Turn } from '../../transcript/turn.ts';
import { answersInResult } from './answers.ts';
import type { CopilotFollower } from './follower.ts';

/** Parallel calls finish in any order. Words of the user that the result carries come last. */
export function resultTurns(data: JsonObject, follower: CopilotFollower): Turn[] {
  const callId = asString(data.toolCallId);
  const call = follower.openCall(callId);
  const failed = data.success === false;
  const text = asString(asObject(data.error).message) ?? asString(asObject(data.result).content) ?? '';
  const edited = asObjects(data.fileEdits).flatMap((edit) => asString(edit.path) ?? []);
  const files = edited.length > 0 ? edited : undefined;
  const turns = follower.result({ kind: 'result', callId, text, failed: failed || undefined, files }, data);
  return [...turns, ...answersInResult(turns[0], call)];
}
