import { isIdleCommand } from '../digest/requests.ts';
import { shortenWords } from '../digest/rules.ts';
import { isSameTurn } from '../digest/words.ts';
import type { Payload, Said, UserWords, WordsKind } from '../payload.ts';
import { shortenChoice } from '../prose/choice.ts';
import { capped, type Item, type Place, quoteItem, USER_NOUN } from './item.ts';
import { withoutPlan } from './plan-items.ts';
import { directAnswers, questionItem } from './question-items.ts';
import { firstIn, type Layout, type Section } from './sections.ts';
import { weightOf } from './weight-of-words.ts';
import { cite, placeOf, wordsInOrder } from './words-in-order.ts';

const FINISHED_REQUEST_BYTES = 1200;

export const REMARKS: Readonly<Record<WordsKind, string>> = {
  prompt: '',
  answer: ', answering the agent',
  queued: ', unanswered: typed but never delivered to the agent',
  'slash-command': ', a command to the harness',
  'shell-command': ', run in the shell',
};

export interface UserItems {
  /** In the order said. */
  readonly all: Item[];
  /** The requests of the work in hand, the latest first, and a goal that was set for the handoff. */
  readonly current: Item[];
  readonly first: Item[];
  /** Words that forbid or correct, the shortest first, so that the most of them stay. */
  readonly rules: Item[];
  /** Answers, and words that may set a condition, the newest first. */
  readonly decisions: Item[];
  /** The newest first. */
  readonly others: Item[];
}

type Group = Exclude<keyof UserItems, 'all'>;

interface Wording {
  readonly said: UserWords;
  readonly times: number;
}

interface Entry {
  readonly group: Group;
  readonly words: Item;
  /** The agent's question, which stands before the words and is given room after them. */
  readonly question: Item[];
}

export function userItems(payload: Payload, layout: Layout): UserItems {
  const words = quotedWords(payload);
  const direct = directAnswers(words);
  const entries = [
    ...setGoal(payload, layout),
    ...withoutRepeats(words, payload).map((wording) =>
      entryOf(wording, questionOf(wording.said, direct, payload), payload, layout),
    ),
  ];
  const newestFirst = (group: Group): Entry[] => entries.filter((entry) => entry.group === group).reverse();
  const itemsOf = (list: readonly Entry[]): Item[] => list.flatMap(({ words, question }) => [words, ...question]);
  return {
    all: entries.flatMap(({ words, question }) => [...question, words]),
    current: itemsOf(newestFirst('current')),
    first: itemsOf(newestFirst('first')),
    rules: itemsOf(newestFirst('rules').sort((one, other) => one.words.bytes - other.words.bytes)),
    decisions: itemsOf(newestFirst('decisions')),
    others: itemsOf(newestFirst('others')),
  };
}

function setGoal({ goal, goalSource }: Payload, layout: Layout): Entry[] {
  if (goal === null || goalSource) return [];
  const place = { section: firstIn(layout, 'setGoal', 'goal'), noun: USER_NOUN, seq: 0 };
  return [{ group: 'current', words: quoteItem(place, 'As set for this handoff:', goal, shortenWords), question: [] }];
}

function quotedWords(payload: Payload): UserWords[] {
  const { goal, goalSource } = payload;
  const words = wordsInOrder(payload).filter((said) => !isIdleCommand(said));
  // The goal is not among the user's words where it is a sub-agent's task, or was given to an earlier session.
  const isMissing = goal !== null && goalSource !== null && !words.some((said) => isSameTurn(said, goalSource));
  return isMissing ? [{ ...goalSource, kind: 'prompt', text: goal }, ...words] : words;
}

/** The whole reply where the payload has it, since it is not quoted again among the findings. */
function questionOf(
  { seq, from, asked }: UserWords,
  direct: ReadonlyMap<number, number>,
  { findings }: Payload,
): Said | undefined {
  const isDirect = from === undefined && direct.has(seq);
  return (isDirect ? findings.find((finding) => finding.seq === asked?.seq) : undefined) ?? asked;
}

function entryOf({ said, times }: Wording, question: Said | undefined, payload: Payload, layout: Layout): Entry {
  const { seq, from, kind } = said;
  const group = groupOf(said, payload);
  const coarse = isSameTurn(said, payload.goalSource) ? 'goal' : 'userWords';
  const section = firstIn(layout, sectionOf(said, group, payload), coarse);
  const place: Place = { section, noun: USER_NOUN, seq, quotes: from === undefined ? 'user' : undefined };
  const label = `${cite(said)}${remarksOn(said, times, payload)}:`;
  const text = withoutPlan(said.text, payload, layout);
  const whole = quoteItem(place, label, text, kind === 'answer' ? shortenChoice : shortenWords);
  const words = group === 'first' ? capped(whole, FINISHED_REQUEST_BYTES) : whole;
  const asked = question && { ...question, text: withoutPlan(question.text, payload, layout) };
  return { group, words, question: asked ? [questionItem(asked, said, words)] : [] };
}

function groupOf(said: UserWords, { currentRequests, goalSource }: Payload): Group {
  if (said.kind === 'queued' || currentRequests.some((request) => isSameTurn(said, request))) return 'current';
  return isSameTurn(said, goalSource) ? 'first' : weightOf(said);
}

/** What the user answered or refused since the latest request is a part of the work in hand. */
function sectionOf(said: UserWords, group: Group, { currentRequests }: Payload): Section {
  if (group === 'first') return 'firstRequest';
  const latest = currentRequests.at(-1);
  const isSinceLatest = latest !== undefined && said.from === undefined && (latest.from || placeOf(said) > latest.seq);
  return group === 'current' || (said.kind === 'answer' && isSinceLatest) ? 'currentTask' : 'userWords';
}

function remarksOn(said: UserWords, times: number, { currentRequests, goalSource }: Payload): string {
  const position = currentRequests.findIndex((request) => isSameTurn(said, request));
  const isLatest = position >= 0 && position === currentRequests.length - 1;
  return [
    REMARKS[said.kind],
    position >= 0 && isSameTurn(said, goalSource) && !isLatest ? ', the first request' : '',
    isLatest && !isSameTurn(said, goalSource) ? ', the latest request' : '',
    times > 1 ? `, said ${times} times` : '',
  ].join('');
}

/** Each wording once, at the place where it was last said. A "yes" to another question is another wording. */
function withoutRepeats(words: readonly UserWords[], { goalSource, currentRequests }: Payload): Wording[] {
  const byText = new Map<string, Wording>();
  for (const said of words) {
    const isAnchor =
      isSameTurn(said, goalSource) || currentRequests.slice(0, -1).some((request) => isSameTurn(said, request));
    const key = `${said.kind} ${isAnchor ? cite(said) : (said.asked?.seq ?? '')} ${said.text}`;
    const times = (byText.get(key)?.times ?? 0) + 1;
    byText.delete(key);
    byText.set(key, { said, times });
  }
  return [...byText.values()];
}
