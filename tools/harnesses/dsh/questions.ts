import { asObject, asObjects, asString, asStrings, type JsonObject, tryParseJson } from '../../lib/json.ts';
import { redact } from '../../lib/redaction/redact.ts';
import { questionAndAnswer, textOf } from '../../transcript/fields.ts';
import type { Turn } from '../../transcript/turn.ts';

export function questionsIn({ questions }: JsonObject): Record<string, string> {
  return Object.fromEntries(asObjects(questions).map(({ id, question }) => [String(id), redact(textOf(question))]));
}

export function answersIn(resultText: string, questions: Readonly<Record<string, string>>): Turn[] {
  return asObjects(asObject(tryParseJson(resultText)).answers).flatMap(({ id, selected, custom }) => {
    const answer = [...asStrings(selected), ...asStrings([custom])].filter(Boolean).join(', ');
    return answerTurns(asString(questions[String(id)]) ?? String(id), answer);
  });
}

export function answerTurns(question: string, answer: string | undefined): Turn[] {
  return answer ? [{ kind: 'answer', text: questionAndAnswer(question, answer) }] : [];
}
