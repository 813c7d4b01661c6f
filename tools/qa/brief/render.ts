import { keepLines } from '../../lib/text/budget.ts';
import type { ChangedFile, Evidence } from '../evidence/evidence.ts';
import { BRIEF_BYTES } from '../limits.ts';
import { type Choice, type Contents, contentsOf } from './contents.ts';
import { chooseMap } from './file-map.ts';
import { Frame, type FrameOptions, type Unshown } from './frame.ts';
import { fillParts } from './layout/fill-parts.ts';
import { FORMATS, type Format, type FormatName } from './layout/formats.ts';
import type { Part } from './layout/part.ts';
import { CHAPTERS, type Piece, type Section } from './layout/pieces.ts';

/** From this many files, even a brief of one part opens with a map. */
const MAPPED_FILES = 10;

export interface BriefOptions extends Partial<Choice>, Omit<FrameOptions, 'format' | 'maxBytes'> {
  readonly format?: FormatName;
}

/** The texts for a reviewer, each within `maxBytes`. Together they hold the whole change. */
export function renderBrief(evidence: Evidence, options: BriefOptions = {}): [string, ...string[]] {
  const { maxBytes = BRIEF_BYTES } = options;
  const format = FORMATS[options.format ?? 'text'];
  const frame = new Frame(evidence, { ...options, format, maxBytes });
  const contents = contentsOf(evidence, { ...options, maxBytes });
  const { parts, map } = layOut(contents, frame, format, maxBytes);

  const order = readingOrder(contents.pieces);
  const unshown = countUnshown(contents.totals, parts);
  const [first = '', ...others] = parts.map((part, index) => {
    const opening = frame.opening(index + 1, parts.length) + (index === 0 ? map : '');
    return opening + part.text(order) + frame.closing(index + 1, parts.length, unshown);
  });
  // Every other part fits already. This can only cut the note that nothing has changed.
  return [keepLines(first, maxBytes).text, ...others];
}

/** The frame and the map need room for the numbers of the parts, which are known only once the parts are filled. */
function layOut(contents: Contents, frame: Frame, format: Format, maxBytes: number): { parts: Part[]; map: string } {
  const { pieces, owners, totals } = contents;
  const files = [...new Set(owners.values())];
  for (let most = 1; ; ) {
    const isNumbered = most > 1;
    const isMapped = files.length >= (isNumbered ? 2 : MAPPED_FILES);
    const map = isMapped
      ? chooseMap(files, format, maxBytes, isNumbered ? frame.numberOf(most) : undefined)
      : undefined;
    const first = frame.roomIn('first', Math.max(most, 2), totals) - (map?.bytes ?? 0);
    const parts = fillParts(pieces, format, { first, later: frame.roomIn('later', Math.max(most, 2), totals) });
    if (parts.length <= most) {
      const numbers = firstPartOfEach(owners, parts, frame);
      return { parts, map: map?.draw((changed) => numbers.get(changed)) ?? '' };
    }
    most = 10 ** String(parts.length).length - 1;
  }
}

function firstPartOfEach(owners: Contents['owners'], parts: readonly Part[], frame: Frame): Map<ChangedFile, number> {
  const numbers = new Map<ChangedFile, number>();
  for (const [index, { pieces }] of parts.entries()) {
    for (const piece of pieces) {
      const file = owners.get(piece);
      if (file && !numbers.has(file)) numbers.set(file, frame.numberOf(index + 1));
    }
  }
  return numbers;
}

function readingOrder(pieces: readonly Piece[]): Map<Section | Piece, number> {
  const sections = [...new Set(pieces.map(({ section }) => section))];
  sections.sort((a, b) => CHAPTERS.indexOf(a.chapter) - CHAPTERS.indexOf(b.chapter));
  return new Map([...sections, ...pieces].map((one, index) => [one, index]));
}

function countUnshown(totals: Unshown, parts: readonly Part[]): Unshown {
  const unshown = { ...totals };
  for (const { shows } of new Set(parts.flatMap(({ pieces }) => [...pieces]))) {
    if (shows) unshown[shows.what] -= shows.count;
  }
  return unshown;
}
