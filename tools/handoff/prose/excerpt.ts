// Cuts a text to its most useful blocks. They stay word for word and in their order, and every gap is counted.
import { cutMiddle, sizeOf } from '../../lib/text/budget.ts';
import { withCommas } from '../../lib/text/wording.ts';
import { type Block, blocksOf } from './blocks.ts';
import { firstSentences, openingOf } from './sentences.ts';

const GAP_BYTES = 22;
const ANNOUNCES = /:\**\r?$/;
const MAX_ANNOUNCEMENT_LENGTH = 80;
/** Less of a block than this is not worth showing. */
const MIN_PART_BYTES = 160;

/** The higher, the sooner it is kept. A block of no worth is never kept. Among equals the earlier goes first. */
export type Worth = (block: Block, index: number, blocks: readonly Block[]) => number;

/** A brief tries one text at many sizes, so what holds for all sizes is worked out once, by the outer function. */
export type Shorten = (text: string) => (maxBytes: number) => string;

interface Ranked {
  readonly block: Block;
  readonly worth: number;
  readonly isAnnounced: boolean;
}

export function excerpt(text: string, maxBytes: number, worthOf: Worth): string {
  return shortenBy(worthOf)(text)(maxBytes);
}

export function shortenBy(worthOf: Worth): Shorten {
  return (text) => {
    const blocks = blocksOf(text);
    const wanted = rank(blocks, worthOf);
    const size = sizeOf(text);
    return (maxBytes) => {
      if (wanted.length === blocks.length && size <= maxBytes) return text;
      const kept = choose(wanted, blocks, maxBytes - 2 * GAP_BYTES);
      dropEmptyAnnouncements(kept, blocks);
      return cutMiddle(kept.size === 0 ? text : join(text, blocks, kept), maxBytes).text;
    };
  };
}

/**
 * The blocks of any worth, the worthiest first. A block that a line ending in a colon announces gets at least that
 * line's worth.
 */
function rank(blocks: readonly Block[], worthOf: Worth): Ranked[] {
  const ranked: Ranked[] = [];
  for (const [index, block] of blocks.entries()) {
    const before = ranked.at(-1);
    const isAnnounced = before !== undefined && announces(before, block);
    const inherited = isAnnounced && block.type !== 'code' && block.type !== 'heading' ? before.worth : 0;
    ranked.push({ block, isAnnounced, worth: Math.max(worthOf(block, index, blocks), inherited) });
  }
  return ranked.filter(({ worth }) => worth > 0).sort((one, other) => other.worth - one.worth);
}

function announces({ block, isAnnounced }: Ranked, next: Block): boolean {
  return block.type === 'paragraph' ? ANNOUNCES.test(block.text) : isAnnounced && next.type === 'item';
}

/** "It works like this:" says nothing when a gap follows it. */
function dropEmptyAnnouncements(kept: Map<Block, number>, blocks: readonly Block[]): void {
  const headingsInUse = new Set([...kept.keys()].map(({ heading }) => heading));
  let next: Block | undefined;
  for (const block of [...blocks].reverse()) {
    const onlyAnnounces = block.text.length <= MAX_ANNOUNCEMENT_LENGTH && ANNOUNCES.test(block.text);
    if (onlyAnnounces && next && !kept.has(next) && !headingsInUse.has(block)) kept.delete(block);
    next = block;
  }
}

/** For each block that is kept, where in the text it is kept to. */
function choose(wanted: readonly Ranked[], blocks: readonly Block[], maxBytes: number): Map<Block, number> {
  const places = new Map(blocks.map((block, index) => [block, index]));
  const kept = new Map<Block, number>();
  const keptAt = (index: number): boolean => index < 0 || kept.has(blocks[index] as Block);
  const gapsAddedBy = (block: Block): number => {
    const index = places.get(block) ?? 0;
    return keptAt(index - 1) || keptAt(index + 1) ? 0 : GAP_BYTES;
  };
  let room = maxBytes;
  // Once a block does not fit, the rest of the same worth are skipped. They would only be scraps from further on.
  let worthThatEnded = 0;
  for (const { block, worth } of wanted) {
    if (kept.has(block) || worth === worthThatEnded) continue;
    const heading = block.heading && !kept.has(block.heading) ? block.heading : undefined;
    const overhead = costOfHeading(heading) + gapsAddedBy(block) + '\n\n'.length;
    const part = partOf(block, room - overhead, kept.size === 0);
    if (part !== '') {
      if (heading) kept.set(heading, heading.to);
      kept.set(block, block.from + part.length);
      room -= sizeOf(part) + overhead;
    }
    if (part === block.text || block.type === 'code') continue;
    worthThatEnded = worth;
    if (room < MIN_PART_BYTES) break;
  }
  return kept;
}

function costOfHeading(heading: Block | undefined): number {
  return heading ? sizeOf(heading.text) + GAP_BYTES : 0;
}

/** All of it, or its first sentences. Only the worthiest block is ever cut within a sentence, and code never. */
function partOf({ type, text }: Block, maxBytes: number, isWorthiest: boolean): string {
  if (sizeOf(text) <= maxBytes) return text;
  if (type === 'code' || maxBytes < MIN_PART_BYTES) return '';
  return (isWorthiest ? openingOf : firstSentences)(text, maxBytes - GAP_BYTES).trimEnd();
}

/** A gap is not made where the text left out would be shorter than the mark that stands for it. */
function between(skipped: string): string {
  const mark = `\n[…${withCommas(sizeOf(skipped))} bytes cut…]\n`;
  return skipped.trim() === '' || sizeOf(skipped) <= sizeOf(mark) ? skipped : mark;
}

function join(text: string, blocks: readonly Block[], kept: ReadonlyMap<Block, number>): string {
  let joined = '';
  let copiedTo = 0;
  for (const block of blocks) {
    const to = kept.get(block);
    if (to === undefined) continue;
    joined += between(text.slice(copiedTo, block.from)) + text.slice(block.from, to);
    copiedTo = to;
  }
  return (joined + between(text.slice(copiedTo))).trim();
}
