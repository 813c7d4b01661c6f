// Question tools differ in their answers, but ask alike: a text, and options that each have a label.
import { asArray, asObject, asString, type JsonObject } from '../../lib/json/json.ts';
import { questionAndAnswer } from '../../transcript/fields.ts';
import type { Turn } from '../../transcript/turn.ts';

/** A label of up to so many words, such as "Yes" or "Option B", does not say what was chosen. */
const FEW_WORDS = 3;

export interface Question {
  readonly id?: string;
  readonly text: string;
  readonly options: readonly { readonly label: string; readonly description: string }[];
}

export function readQuestion({ id, question, prompt, message, options }: JsonObject): Question {
  const described = asArray(options).flatMap((option) => {
    const { label, title, description } = asObject(option);
    const [name, meaning] = [asString(label ?? title), asString(description)];
    return name && meaning ? { label: name, description: meaning } : [];
  });
  return { id: asString(id), text: asString(question ?? prompt ?? message) ?? '', options: described };
}

/** `choices` are the labels that the user picked, and any words that they typed. */
export function answerTurns({ text, options }: Question, choices: readonly string[]): Turn[] {
  const descriptions = new Map(options.map(({ label, description }) => [label, description]));
  const given = choices.filter((choice) => /\S/.test(choice));
  const answer = given.map((choice) => withDescription(choice, descriptions.get(choice))).join(', ');
  return answer === '' ? [] : [{ kind: 'answer', text: questionAndAnswer(text, answer) }];
}

/** What the user said to do instead, when they refused a tool or a plan. */
export function refusalTurns(refused: string, feedback: string | undefined): Turn[] {
  return answerTurns({ text: `${refused} (refused)`, options: [] }, [feedback ?? '']);
}

/** The description is the agent's wording, and is marked as that. */
function withDescription(label: string, description: string | undefined): string {
  if (description === undefined) return label;
  const words = label.replace(/\(recommended\)/i, '').match(/[\p{L}\p{N}]\S*/gu) ?? [];
  return words.length > FEW_WORDS ? label : `${label} (offered as: ${description})`;
}
