// Words of the user that come inside a tool's result.
import { asLabel, asObject, asObjects, asStrings, tryParseJson } from '../../lib/json/json.ts';
import type { Turn } from '../../transcript/turn.ts';
import { answerTurns, refusalTurns } from '../reading/questions.ts';
import type { OpenCall } from './follower.ts';

const PLAN_FEEDBACK = /^(?:Error: )?The user chose to keep planning; their feedback: (.+)/s;

export function answersInResult({ text, failed }: Turn, { tool, questions }: OpenCall): Turn[] {
  if (failed)
    return tool === 'exit_plan_mode' ? refusalTurns('approval of the plan', PLAN_FEEDBACK.exec(text)?.[1]) : [];
  if (!questions) return [];
  const byId = new Map(questions.map((question) => [question.id, question]));
  return asObjects(asObject(tryParseJson(text)).answers).flatMap(({ id, selected, custom }) => {
    const label = asLabel(id) ?? '';
    const question = byId.get(label) ?? { text: label, options: [] };
    return answerTurns(question, [...asStrings(selected), ...asStrings([custom])]);
  });
}
