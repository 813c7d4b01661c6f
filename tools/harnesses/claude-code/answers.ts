// Words of the user that come inside a tool's result.
import { asObject, asObjects, asString, asStrings, type JsonObject } from '../../lib/json/json.ts';
import type { Turn } from '../../transcript/turn.ts';
import { answerTurns, type Question, readQuestion, refusalTurns } from '../reading/questions.ts';

const REFUSAL = /^(?:The user doesn't want to (?:proceed|take this action)|Permission for this tool use was denied)/;
const REFUSAL_FEEDBACK =
  /(?:[Tt]he user said|The user provided the following reason for the rejection):\s*([\s\S]*?)(?:\n\nNote: The user's next message[\s\S]*)?$/;
/** The harness's words for leaving a list of questions part way, with the answers so far below them. */
const LEFT_QUESTIONS = /^The user (?:wants to clarify these questions|has indicated they have provided enough answers)/;
const ANSWER_SO_FAR = /^- "(.{1,2000})"\n {2}Answer: (.+)/gm;
const QUOTED_ANSWER = /"([^"]{1,2000})"="([^"]{0,2000})"/g;
const NO_CHOICE = '(notes only)';

export function answersInResult({ text, failed }: Turn, tool: string | undefined, detail: JsonObject): Turn[] {
  if (failed) {
    const feedback = feedbackOnRefusal(text) ?? '';
    if (LEFT_QUESTIONS.test(feedback)) return answersMatching(feedback, ANSWER_SO_FAR);
    return refusalTurns(`permission for ${tool ?? 'a tool call'}`, feedback);
  }
  if (tool !== 'AskUserQuestion') return [];
  const recorded = recordedAnswers(detail);
  return recorded.length > 0 ? recorded : answersMatching(text, QUOTED_ANSWER);
}

export function feedbackOnRefusal(text: string): string | undefined {
  return (REFUSAL.test(text) && REFUSAL_FEEDBACK.exec(text)?.[1]?.trim()) || undefined;
}

function recordedAnswers({ questions, answers, annotations }: JsonObject): Turn[] {
  const asked = new Map(asObjects(questions).map((question) => [question.question, readQuestion(question)]));
  return Object.entries(asObject(answers)).flatMap(([text, answer]) => {
    const question = asked.get(text) ?? { text, options: [] };
    const choices = asStrings([answer].flat()).flatMap((choice) => labelsIn(choice, question));
    const notes = asString(asObject(asObject(annotations)[text]).notes) ?? '';
    return answerTurns(question, [...choices.filter((choice) => choice !== NO_CHOICE), notes]);
  });
}

/** Several choices are stored as one text. */
function labelsIn(choice: string, { options }: Question): string[] {
  const labels = new Set(options.map(({ label }) => label));
  const parts = choice.split(', ');
  return parts.every((part) => labels.has(part)) ? parts : [choice];
}

function answersMatching(text: string, pattern: RegExp): Turn[] {
  const pairs = [...text.matchAll(pattern)];
  return pairs.flatMap(([, question = '', choice = '']) => answerTurns({ text: question, options: [] }, [choice]));
}
