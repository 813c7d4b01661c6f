// What an agent is sent: the task itself, a continuation, or a few lines in the session that it already has.
import type { HarnessProgram } from '../../../harnesses/contract/program.ts';
import type { Home } from '../../../lib/handoff-root.ts';
import { sizeOf } from '../../../lib/text/budget.ts';
import { blockQuote } from '../../../lib/text/markdown.ts';
import { loadTemplate } from '../../../lib/text/template.ts';
import { count } from '../../../lib/text/wording.ts';
import { wordsInOrder } from '../../brief/words-in-order.ts';
import { ESCAPES_NOTICE } from '../../continuation/escapes.ts';
import { markerLine } from '../../continuation/marker.ts';
import { prepareContinuation } from '../../continuation/prepare.ts';
import { renderPrompt, supplement } from '../../continuation/prompt.ts';
import { findSubject } from '../../continuation/refresh.ts';
import { relayMark } from '../../continuation/relay-mark.ts';
import { continuationTitle } from '../../continuation/start.ts';
import { condense, ruleStrength } from '../../digest/rules.ts';
import type { Payload } from '../../payload.ts';
import { titleFrom } from '../../title.ts';
import type { Attempt } from '../journal/events.ts';
import { endedRuns, type RelayState } from '../journal/state.ts';

const MAX_RULE_BYTES = 2_000;
const MAX_RULES_BYTES = 16_000;

export interface Message {
  readonly prompt: string;
  /** The line before a pointer to the prompt's file. */
  readonly preface: string;
  /** For a new session. */
  readonly title?: string;
}

export async function messageFor(
  home: Home,
  state: RelayState,
  attempt: Attempt,
  program: HarnessProgram,
  warn: (message: string) => void,
): Promise<Message> {
  const mark = relayMark(state.id, attempt);
  const neutralise = (text: string): string => program.neutralise(text, home);
  const noticeFor = (text: string): string => (neutralise(text) === text ? '' : `${ESCAPES_NOTICE}\n`);
  const ownWords = [state.start.task ?? [], state.notes].flat();
  if (attempt.from === null) {
    const task = ownWords.join('\n\n');
    return { prompt: neutralise(`${task}\n\n${noticeFor(task)}${mark}`), preface: mark, title: titleFrom(task) };
  }

  const template = loadTemplate('relay.md', home);
  const gate = objectionsTo(state, attempt.from);
  const newNotes = state.notes.slice(state.notesTaken);
  if (attempt.resumes !== null) {
    const ours = template({ sameSession: 'yes', gate, words: '' });
    const note = supplement(newNotes.join('\n\n'));
    return { prompt: neutralise(`${mark}\n${ours}${noticeFor(ours + note)}${note}`), preface: mark };
  }

  const subject = await findSubject(home, attempt.from, warn);
  const continuation = await prepareContinuation(home, subject, { cwd: home.cwd, warn });
  const { origin, payload } = continuation;
  const note = newNotes.join('\n\n');
  const usual = renderPrompt(home, continuation, { note, neutralise });
  const isMissing = (text: string): boolean => !usual.includes(neutralise(blockQuote(text)));
  const words = standingWords(ownWords.slice(0, ownWords.length - newNotes.length), payload, isMissing);
  const addendum = `${mark}\n${template({ sameSession: '', gate, words })}`.trimEnd();
  return {
    prompt: renderPrompt(home, continuation, { note, neutralise, addendum }),
    preface: `${markerLine(origin)} ${mark}`,
    title: continuationTitle(payload),
  };
}

/** The gate's last word on this handoff, unless the agent has worked on since. */
function objectionsTo(state: RelayState, id: string): string {
  const judged = endedRuns(state).findLast(({ result }) => result.gate !== null || result.handoff?.worked)?.result;
  const reasons = judged?.handoff?.id === id ? (judged.gate?.reasons ?? []) : [];
  return reasons.length > 0 ? blockQuote(reasons.map(({ message }) => `- ${message}`).join('\n')) : '';
}

/**
 * A brief shortens what does not fit, and what fits changes from leg to leg. So the user's words to the relay are
 * repeated whole wherever it has cut them, and so are the rules among their other words, as far as those fit.
 */
function standingWords(ownWords: readonly string[], payload: Payload, isMissing: (text: string) => boolean): string {
  const others = [...new Set(wordsInOrder(payload).map(({ text }) => text))];
  const rules = others
    .filter((text) => ruleStrength(text) > 0 && !ownWords.includes(text) && isMissing(text))
    .map((text) => condense(text, MAX_RULE_BYTES));
  let room = MAX_RULES_BYTES;
  const byWeight = [...rules].sort((a, b) => ruleStrength(b) - ruleStrength(a) || a.length - b.length);
  const kept = new Set(
    byWeight.filter((text) => {
      room -= sizeOf(text);
      return room >= 0;
    }),
  );
  const quotes = [...rules.filter((text) => kept.has(text)), ...ownWords.filter(isMissing)].map(blockQuote);
  const cut = rules.filter((text) => !kept.has(text)).length;
  return [...quotes, ...(cut > 0 ? [`Not shown: ${count(cut, 'more message')} that may set a condition.`] : [])].join(
    '\n\n',
  );
}
