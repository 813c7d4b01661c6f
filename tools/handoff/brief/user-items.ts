import { condense, ruleStrength } from '../digest/rules.ts';
import { isSameTurn } from '../digest/words.ts';
import type { Payload, Said, UserWords, WordsKind } from '../payload.ts';
import { type Item, quoteItem } from './item.ts';

export const USER_NOUN = 'user message';
const ID_PREFIX_LENGTH = 13;
const MIN_WORDY_LENGTH = 20;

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
  /** The goal and the latest request. */
  readonly anchors: Item[];
  /** The others, from the last to be cut to the first. */
  readonly byWorth: Item[];
}

export function userItems(payload: Payload): UserItems {
  const words = wordsInOrder(payload).filter((said) => !isSameTurn(said, payload.goalSource) && !isBareCommand(said));
  const latest = words.findLast(({ kind }) => kind === 'prompt');
  const beforeLatest = words.findLast((said) => said.kind === 'prompt' && said.text !== latest?.text && isWordy(said));
  const ranked = withoutRepeats(words).map(({ said, times }) => {
    const remarks = `${REMARKS[said.kind]}${said === latest ? ', the latest request' : ''}${times > 1 ? `, said ${times} times` : ''}`;
    const item = quoteItem(
      { section: 'userWords', noun: USER_NOUN, seq: said.seq },
      `${cite(said)}${remarks}:`,
      said.text,
      condense,
    );
    return { item, isLatest: said === latest, worth: Math.max(worthOf(said), said === beforeLatest ? 1.75 : -1) };
  });
  const goal = goalItems(payload);
  const others = ranked.filter(({ isLatest }) => !isLatest).reverse();
  // Among rules the shortest go in first, so that the most of them stay. Among the rest the newest do.
  others.sort((one, other) => other.worth - one.worth || (one.worth >= 2 ? one.item.bytes - other.item.bytes : 0));
  return {
    all: [...goal, ...ranked.map(({ item }) => item)],
    anchors: [...goal, ...ranked.filter(({ isLatest }) => isLatest).map(({ item }) => item)],
    byWorth: others.map(({ item }) => item),
  };
}

/** All that the user said, in the sessions of the chain and then in this one. */
export function wordsInOrder(payload: Payload): UserWords[] {
  const as = (kind: WordsKind, list: readonly Said[]): UserWords[] => list.map((said) => ({ ...said, kind }));
  const own = [
    ...as('prompt', payload.prompts),
    ...as('answer', payload.decisions),
    ...as('queued', payload.unanswered),
    ...as('slash-command', payload.slashCommands),
    ...as('shell-command', payload.userShellCommands),
  ];
  return [...payload.inherited, ...own.sort((one, other) => one.seq - other.seq)];
}

function goalItems({ goal, goalSource }: Payload): Item[] {
  if (goal === null) return [];
  const place = { section: 'goal', noun: USER_NOUN, seq: goalSource?.seq ?? 0 } as const;
  return [quoteItem(place, goalSource ? `${cite(goalSource)}:` : 'As set for this handoff:', goal, condense)];
}

function cite({ seq, from }: Pick<UserWords, 'seq' | 'from'>): string {
  return from === undefined ? `#${seq}` : `#${seq} of ${from.slice(0, ID_PREFIX_LENGTH)}`;
}

function isBareCommand({ kind, text }: UserWords): boolean {
  return (
    kind === 'slash-command' &&
    /^\/(?:clear|compact|config|context|cost|exit|help|login|model|resume|status|usage)$/.test(text)
  );
}

/** Each wording once, at the place where it was last said. */
function withoutRepeats(words: UserWords[]): { said: UserWords; times: number }[] {
  const byText = new Map<string, { said: UserWords; times: number }>();
  for (const said of words) {
    const key = `${said.kind} ${said.text}`;
    const times = (byText.get(key)?.times ?? 0) + 1;
    byText.delete(key);
    byText.set(key, { said, times });
  }
  return [...byText.values()];
}

/** The latest request is often just "continue" or "yes", and means nothing without the last one that says more. */
function isWordy({ text }: UserWords): boolean {
  return text.length >= MIN_WORDY_LENGTH;
}

function worthOf({ kind, text }: UserWords): number {
  if (kind === 'shell-command') return -1;
  return Math.max(ruleStrength(text), kind === 'answer' || kind === 'queued' ? 1.5 : 0);
}
