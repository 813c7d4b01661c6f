import { isIdleCommand } from '../digest/requests.ts';
import { condense, ruleStrength } from '../digest/rules.ts';
import { isSameTurn } from '../digest/words.ts';
import type { Payload, UserWords, WordsKind } from '../payload.ts';
import { isNudge, worthTo } from '../prose/answers.ts';
import { choiceIn, shortenChoice } from '../prose/choice.ts';
import { excerpt } from '../prose/excerpt.ts';
import { MAX_WORTH_IN_REPLY, worthInReply } from '../prose/findings.ts';
import { REPLY_NOUN } from './claim-items.ts';
import { capped, type Item, type Place, quoteItem } from './item.ts';
import { firstIn, type Layout, type Section } from './sections.ts';
import { wordsInOrder } from './words-in-order.ts';

export const USER_NOUN = 'user message';
const PLAN_CUT = '[…the plan, which stands below…]';
const ID_PREFIX_LENGTH = 13;
const FINISHED_REQUEST_BYTES = 1200;
/** A longer message with "not" in it is mostly a pasted log or review. */
const MAX_RULE_LENGTH = 600;

const STANDS =
  /\b(?:always|from now on|going forward|in future|every time|standing \w+|as a rule|remember (?:to|that))\b/i;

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

const SECTION_OF: Partial<Record<Group, Section>> = { current: 'currentTask', first: 'firstRequest' };

interface Entry {
  readonly group: Group;
  readonly words: Item;
  /** The agent's question, which stands before the words and is given room after them. */
  readonly question: Item[];
}

export function userItems(payload: Payload, layout: Layout): UserItems {
  const entries = [
    ...setGoal(payload, layout),
    ...withoutRepeats(quotedWords(payload), payload).map(({ said, times }) => entryOf(said, times, payload, layout)),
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
  return [{ group: 'current', words: quoteItem(place, 'As set for this handoff:', goal, condense), question: [] }];
}

function quotedWords(payload: Payload): UserWords[] {
  const { goal, goalSource } = payload;
  const words = wordsInOrder(payload).filter((said) => !isIdleCommand(said));
  // A sub-agent's task, or a goal that an earlier session was given, is among no one's words.
  const isMissing = goal !== null && goalSource !== null && !words.some((said) => isSameTurn(said, goalSource));
  return isMissing ? [{ ...goalSource, kind: 'prompt', text: goal }, ...words] : words;
}

function entryOf(said: UserWords, times: number, payload: Payload, layout: Layout): Entry {
  const { seq, from, kind, text } = said;
  const isFirst = isSameTurn(said, payload.goalSource);
  const isCurrent = kind === 'queued' || payload.currentRequests.some((request) => isSameTurn(said, request));
  const group = isCurrent ? 'current' : isFirst ? 'first' : groupOf(said);
  const section = firstIn(layout, SECTION_OF[group] ?? 'userWords', isFirst ? 'goal' : 'userWords');
  const place: Place = { section, noun: USER_NOUN, seq, quotes: from === undefined ? 'user' : undefined };
  const plan = payload.plans.find(
    (candidate) => layout('plan') && candidate.text !== '' && text.includes(candidate.text),
  );
  const label = `${cite(said)}${remarksOn(said, times, payload)}:`;
  const whole = quoteItem(
    place,
    label,
    plan ? text.replace(plan.text, PLAN_CUT) : text,
    kind === 'answer' ? shortenChoice : condense,
  );
  const words = group === 'first' ? capped(whole, FINISHED_REQUEST_BYTES) : whole;
  return { group, words, question: questionItems(said, words, payload) };
}

/** The whole reply where the payload has it, since it is not quoted again among the findings. */
function questionItems({ asked, from, text: answer }: UserWords, words: Item, { findings }: Payload): Item[] {
  if (!asked) return [];
  const { seq } = asked;
  const reply = from === undefined ? findings.find((finding) => finding.seq === seq) : undefined;
  const place: Place = { section: words.section, noun: REPLY_NOUN, seq, quotes: words.quotes && 'other' };
  const worth = worthTo(answer, (...block) => worthInReply(...block) / MAX_WORTH_IN_REPLY);
  const item = quoteItem(
    place,
    `The agent had said (${cite({ seq, from })}):`,
    (reply ?? asked).text,
    (text, maxBytes) => excerpt(text, maxBytes, worth),
  );
  return [{ ...item, needs: words }];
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

function cite({ seq, from }: Pick<UserWords, 'seq' | 'from'>): string {
  return from === undefined ? `#${seq}` : `#${seq} of ${from.slice(0, ID_PREFIX_LENGTH)}`;
}

/** Each wording once, at the place where it was last said. A "yes" to another question is another wording. */
function withoutRepeats(
  words: UserWords[],
  { goalSource, currentRequests }: Payload,
): { said: UserWords; times: number }[] {
  const byText = new Map<string, { said: UserWords; times: number }>();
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

function groupOf({ kind, text, asked }: UserWords): Group {
  if (kind === 'shell-command') return 'others';
  const own = kind === 'answer' ? choiceIn(text) : text;
  const strength = STANDS.test(own) ? 2 : ruleStrength(own);
  const isShort = own.length <= MAX_RULE_LENGTH;
  if (strength === 2 && isShort) return 'rules';
  const isADecision = kind === 'answer' || (asked !== undefined && !isNudge(text));
  return isADecision || strength === 2 || (strength === 1 && isShort) ? 'decisions' : 'others';
}
