// Reads a brief back, for a chain whose earlier handoff is not in this store.
import type { Todo } from '../../transcript/turn.ts';
import { REMARKS } from '../brief/user-items.ts';
import { isSameTurn } from '../digest/words.ts';
import type { ChainLink, Plan, UserWords, WordsKind } from '../payload.ts';

const QUOTED_WORDS =
  /^(?:The agent had said \(#(\d+).*\):\n((?:>.*\n)+)\n)?(?:#(\d+)(?: of (\S+?))?(,.*)?|As set for this handoff):\n((?:>.*(?:\n|$))+)/gm;
const OPEN_TODO = /^- (In progress|Not started): (.*) \(#\d+(?:,[^()]*)?\)$/gm;
const APPROVED_PLAN = /^(?:#(\d+)|From the session before), approved by the user.*:\n((?:>.*(?:\n|$))+)/m;
const CHAIN = /^From .* It continues (.*)\.$/m;
const CHAIN_LINK = /`([^`]+)` \(([^)]+)\)/g;

export interface QuotedBrief {
  readonly chain: readonly ChainLink[];
  readonly goal: UserWords | undefined;
  /** The user's words, with the goal first. */
  readonly words: readonly UserWords[];
  readonly todos: readonly Todo[];
  readonly plan: Plan | undefined;
}

export function readQuotedBrief(prompt: string): QuotedBrief {
  const sections = prompt.split(/^#{1,2} /m);
  const under = (heading: string): string => sections.find((section) => section.startsWith(heading)) ?? '';
  const [inHand, others] = [wordsIn(under('Work in hand')), wordsIn(under('What the user said'))];
  // A first request that is still in hand has no heading of its own.
  const [goal] = [...wordsIn(under('Goal')), ...wordsIn(under('First request')), ...inHand];
  const later = [...wordsIn(under('First request')), ...others, ...inHand].filter((said) => !isSameTurn(said, goal));
  const links = (CHAIN.exec(under('Handoff'))?.[1] ?? '').matchAll(CHAIN_LINK);
  return {
    chain: Array.from(links, ([, id = '', harness = '']) => ({ id, harness })),
    goal,
    plan: planIn(under('Plan')),
    words: [...(goal ? [goal] : []), ...later],
    todos: Array.from(under('Open todos').matchAll(OPEN_TODO), ([, label, text = '']) => ({
      text,
      status: label === 'In progress' ? 'in_progress' : 'pending',
    })),
  };
}

function planIn(section: string): Plan | undefined {
  const [, seq = 0, quote] = APPROVED_PLAN.exec(section) ?? [];
  return quote === undefined
    ? undefined
    : { seq: Number(seq), approvedSeq: Number(seq), file: null, text: unquoted(quote) };
}

function wordsIn(section: string): UserWords[] {
  return Array.from(
    section.matchAll(QUOTED_WORDS),
    ([, askedSeq, question, seq = 0, from, remarks = '', quote = '']) => ({
      seq: Number(seq),
      from,
      kind: kindFrom(remarks),
      text: unquoted(quote),
      asked: question === undefined ? undefined : { seq: Number(askedSeq), text: unquoted(question) },
    }),
  );
}

function unquoted(quote: string): string {
  return quote.replace(/^> ?/gm, '').trimEnd();
}

function kindFrom(remarks: string): WordsKind {
  const kinds = Object.keys(REMARKS) as WordsKind[];
  return kinds.find((kind) => REMARKS[kind] !== '' && remarks.startsWith(REMARKS[kind])) ?? 'prompt';
}
