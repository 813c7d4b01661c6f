import { asObject, asObjects, asString, type JsonObject } from '../../lib/json.ts';
import { questionAndAnswer } from '../../transcript/fields.ts';
import type { Turn } from '../../transcript/turn.ts';
import type { CopilotFollower } from './follower.ts';

/** Parallel calls finish in any order. Words of the user that the result carries come last. */
export function resultTurns(data: JsonObject, follower: CopilotFollower): Turn[] {
  const callId = asString(data.toolCallId);
  const question = follower.openCall(callId)?.question;
  const failed = data.success === false;
  const text = asString(asObject(data.error).message) ?? asString(asObject(data.result).content) ?? '';
  const edited = asObjects(data.fileEdits).flatMap((edit) => asString(edit.path) ?? []);
  const files = edited.length > 0 ? edited : undefined;
  const turns = follower.result({ kind: 'result', callId, text, failed: failed || undefined, files }, data);
  return question && !failed ? [...turns, ...answerTurns(question, text)] : turns;
}

/** Any other result is the harness speaking, as when nobody was there to answer. */
function answerTurns(question: string, result: string): Turn[] {
  const answer = /^User (?:selected|responded):\s*(\S[\s\S]*)/.exec(result)?.[1];
  return answer ? [{ kind: 'answer', text: questionAndAnswer(question, answer) }] : [];
}
