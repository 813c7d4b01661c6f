// A brief is Markdown in which `#12` cites a turn. This tells the page which parts of it are not ours.
import { line } from '../../handoff/brief/item.ts';
import type { Payload } from '../../handoff/payload.ts';
import { oneLine } from '../../lib/text/printable.ts';

export interface BriefKey {
  /** Other people's words that stand outside a quotation, and in which `#12` is no turn. */
  readonly uncited: readonly string[];
  /** The turns that an agent wrote, in Markdown. Any other quotation is shown letter for letter. */
  readonly replies: readonly number[];
}

export function keyToBrief(payload: Payload): BriefKey {
  const { todos, subagents, findings, lastMessages, plans, summary, warnings, prompts, decisions } = payload;
  const tasksAndAnswers = [
    ...subagents.flatMap(({ prompt, finalText }) => [prompt, finalText]),
    ...findings.map(({ task }) => task),
  ];
  // Each is given with the punctuation that the brief puts around it. Otherwise a todo that says only "#3" would stop
  // every citation of turn 3 from being a link.
  const words = [
    ...todos.map(({ text }) => `${line(text)} (`),
    ...tasksAndAnswers.map((text) => `"${line(text ?? '')}"`),
    ...warnings.map((warning) => `: ${oneLine(warning)}`),
  ];
  const questions = [...prompts, ...decisions].flatMap(({ asked }) => asked ?? []);
  const written = [...findings, ...lastMessages, ...plans, ...questions, ...(summary ? [summary] : [])];
  return { uncited: words.filter((text) => /#\d/.test(text)), replies: [...new Set(written.map(({ seq }) => seq))] };
}
