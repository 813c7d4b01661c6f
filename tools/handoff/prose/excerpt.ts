// Cuts a text to its most useful blocks. They stay word for word and in their order, and every gap is counted.
import { cutMiddle, keepStart, sizeOf } from '../../lib/text/budget.ts';
import { withCommas } from '../../lib/text/wording.ts';
import { type Block, blocksOf } from './blocks.ts';

const GAP_BYTES = 22;
const ANNOUNCES = /:\**$/;
/** Less of a block than this is not worth showing. */
const MIN_PART_BYTES = 160;

/** The higher, the sooner it is kept. A block of no worth is never kept. Among equals the earlier goes first. */
export type Worth = (block: Block, index: number, blocks: readonly Block[]) => number;

interface Ranked {
  readonly block: Block;
  readonly worth: number;
  readonly isAnnounced: boolean;
}

export function excerpt(text: string, maxBytes: number, worthOf: Worth): string {
  const blocks = blocksOf(text);
  const ranked: Ranked[] = [];
  for (const [index, block] of blocks.entries()) {
    // What a line that ends in a colon announces is worth as much as that line.
    const before = ranked.at(-1);
    const isAnnounced =
      before?.block.type === 'paragraph'
        ? ANNOUNCES.test(before.block.text)
        : before?.isAnnounced === true && block.type === 'item';
    const announcedWorth = isAnnounced && block.type !== 'code' && block.type !== 'heading' ? (before?.worth ?? 0) : 0;
    ranked.push({ block, isAnnounced, worth: Math.max(worthOf(block, index, blocks), announcedWorth) });
  }
  const wanted = ranked.filter(({ worth }) => worth > 0).sort((one, other) => other.worth - one.worth);
  if (wanted.length === blocks.length && sizeOf(text) <= maxBytes) return text;

  const kept = choose(wanted, blocks, maxBytes - 2 * GAP_BYTES);
  return cutMiddle(kept.size === 0 ? text : join(text, blocks, kept), maxBytes).text;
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
  // Once a block does not fit, smaller ones of no more worth would only be scraps from further on.
  let worthThatEnded = 0;
  for (const { block, worth } of wanted) {
    if (kept.has(block) || worth === worthThatEnded) continue;
    const heading = block.heading && !kept.has(block.heading) ? block.heading : undefined;
    const overhead = costOfHeading(heading) + gapsAddedBy(block) + '\n\n'.length;
    const part = partOf(block, room - overhead);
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

/** All of it, or its start up to the end of a sentence or a line. Code is kept whole or not at all. */
function partOf({ type, text }: Block, maxBytes: number): string {
  if (sizeOf(text) <= maxBytes) return text;
  if (type === 'code' || maxBytes < MIN_PART_BYTES) return '';
  const start = keepStart(text, maxBytes - GAP_BYTES).text;
  const end = Math.max(start.lastIndexOf('. ') + 1, start.lastIndexOf('\n'));
  return end > start.length / 2 ? start.slice(0, end) : start;
}

function join(text: string, blocks: readonly Block[], kept: ReadonlyMap<Block, number>): string {
  const between = (skipped: string): string =>
    skipped.trim() === '' ? skipped : `\n[…${withCommas(sizeOf(skipped))} bytes cut…]\n`;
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
