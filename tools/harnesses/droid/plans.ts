// In spec mode the agent puts its plan to the user with `ExitSpecMode`.
import { asObject, asString, tryParseJson } from '../../lib/json/json.ts';
import type { PlanChange, Turn } from '../../transcript/turn.ts';
import { answerTurns } from '../reading/questions.ts';

const HANDOVER = 'Implement the following plan:\n\n';
const HANDOVER_NOTE = /^User note: .*\n\n/;
const HANDOVER_TRAILER = '\n\nIf you need specific details from the planning session';

/** The result with the user's verdict, and any comment that came with it. A cancelled call decides nothing. */
export function verdictTurns(result: Turn): Turn[] {
  if (/^(?:Error: )?Plan not approved/.test(result.text)) return [{ ...result, plan: { status: 'rejected' } }];
  const { approved, filePath, isEdited, unsavedEditedSpecContent, userComment } = asObject(tryParseJson(result.text));
  if (approved !== true) return [result];
  // If the user edited the plan, the proposed text no longer holds. The edited text may be only in the plan's file.
  const text = isEdited === true ? (asString(unsavedEditedSpecContent) ?? '') : undefined;
  const comment = answerTurns({ text: 'the plan (approved)', options: [] }, [asString(userComment) ?? '']);
  return [{ ...result, plan: { status: 'approved', text, file: asString(filePath) } }, ...comment];
}

/** A plan that was approved for a new session opens that session. */
export function planInPrompt(prompt: string): PlanChange | undefined {
  const end = prompt.lastIndexOf(HANDOVER_TRAILER);
  if (!prompt.startsWith(HANDOVER) || end < 0) return undefined;
  return { status: 'approved', text: prompt.slice(HANDOVER.length, end).replace(HANDOVER_NOTE, '') };
}
