import { sizeOf } from '../../lib/text/budget.ts';
import type { UserWords } from '../payload.ts';
import { statesATask } from './requests.ts';
import { condense, ruleStrength } from './rules.ts';

const MAX_BYTES = 1 << 20;
const BYTES_PER_ENTRY = 32;
/** So that the goal and the latest request always fit together. */
const MAX_ENTRY_BYTES = MAX_BYTES / 2 - BYTES_PER_ENTRY;

export interface TrackedWords extends UserWords {
  /** Said before the agent had finished with the request before it. */
  readonly cutsIn?: boolean;
}

export interface Words {
  entries: TrackedWords[];
  goal: Omit<UserWords, 'kind'> | undefined;
  bytes: number;
  omittedPrompts: number;
  omittedOthers: number;
}

export function noWords(): Words {
  return { entries: [], goal: undefined, bytes: 0, omittedPrompts: 0, omittedOthers: 0 };
}

export function addWords(words: Words, said: TrackedWords): void {
  const text = condense(said.text, MAX_ENTRY_BYTES);
  const entry = text === said.text ? said : { ...said, text };
  if (words.goal === undefined && statesATask(entry)) words.goal = entry;
  words.entries.push(entry);
  words.bytes += costOf(entry);
  // Thinning is costly, so it waits until there is twice too much.
  if (words.bytes > 2 * MAX_BYTES) Object.assign(words, bounded(words));
}

/** Within the payload's limit. The goal and the latest request stay; the oldest words that set no rule go first. */
export function bounded(words: Words): Words {
  if (words.bytes <= MAX_BYTES) return words;
  const latest = words.entries.findLast(({ kind }) => kind === 'prompt');
  const expendable = words.entries
    .filter((entry) => entry !== latest && !isSameTurn(entry, words.goal))
    .map((entry) => ({ entry, strength: ruleStrength(entry.text) }))
    .sort((one, other) => one.strength - other.strength || sizeClass(other.entry) - sizeClass(one.entry));
  const result = { ...words };
  const dropped = new Set<UserWords>();
  for (const { entry } of expendable) {
    if (result.bytes <= MAX_BYTES) break;
    dropped.add(entry);
    result.bytes -= costOf(entry);
    if (entry.kind === 'prompt' && entry.from === undefined) result.omittedPrompts++;
    else result.omittedOthers++;
  }
  return { ...result, entries: words.entries.filter((entry) => !dropped.has(entry)) };
}

export function isSameTurn(
  one: Pick<UserWords, 'seq' | 'from'>,
  other: Pick<UserWords, 'seq' | 'from'> | null | undefined,
): boolean {
  return one.seq === other?.seq && one.from === other.from;
}

function costOf({ text, asked }: UserWords): number {
  return sizeOf(text) + sizeOf(asked?.text ?? '') + BYTES_PER_ENTRY;
}

/** One pasted log makes room for hundreds of short requests, so long entries go before short ones. */
function sizeClass({ text }: UserWords): number {
  return text.length > 2000 ? 1 : 0;
}
