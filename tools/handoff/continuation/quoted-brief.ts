// Reads a brief back, for a chain whose earlier handoff is not in this store.
import type { Todo } from '../../transcript/turn.ts';
import { REMARKS } from '../brief/user-items.ts';
import type { ChainLink, UserWords, WordsKind } from '../payload.ts';

const QUOTED_WORDS = /^(?:#(\d+)(?: of (\S+?))?(,.*)?|As set for this handoff):\n((?:>.*(?:\n|$))+)/gm;
const OPEN_TODO = /^- (In progress|Not started): (.*) \(#\d+(?:,[^()]*)?\)$/gm;
const CHAIN = /^From .* It continues (.*)\.$/m;
const CHAIN_LINK = /`([^`]+)` \(([^)]+)\)/g;

export interface QuotedBrief {
  readonly chain: readonly ChainLink[];
  readonly goal: UserWords | undefined;
  /** The goal first. */
  readonly words: readonly UserWords[];
  readonly todos: readonly Todo[];
}

export function readQuotedBrief(prompt: string): QuotedBrief {
  const sections = prompt.split(/^#{1,2} /m);
  const under = (heading: string): string => sections.find((section) => section.startsWith(heading)) ?? '';
  const [goal] = wordsIn(under('Goal'));
  const links = (CHAIN.exec(under('Handoff'))?.[1] ?? '').matchAll(CHAIN_LINK);
  return {
    chain: Array.from(links, ([, id = '', harness = '']) => ({ id, harness })),
    goal,
    words: [...(goal ? [goal] : []), ...wordsIn(under('What the user said'))],
    todos: Array.from(under('Open todos').matchAll(OPEN_TODO), ([, label, text = '']) => ({
      text,
      status: label === 'In progress' ? 'in_progress' : 'pending',
    })),
  };
}

function wordsIn(section: string): UserWords[] {
  return Array.from(section.matchAll(QUOTED_WORDS), ([, seq = 0, from, remarks = '', quote = '']) => ({
    seq: Number(seq),
    from,
    kind: kindFrom(remarks),
    text: quote.replace(/^> ?/gm, '').trimEnd(),
  }));
}

function kindFrom(remarks: string): WordsKind {
  const kinds = Object.keys(REMARKS) as WordsKind[];
  return kinds.find((kind) => REMARKS[kind] !== '' && remarks.startsWith(REMARKS[kind])) ?? 'prompt';
}
