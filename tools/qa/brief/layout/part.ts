import { addToGroup } from '../../../lib/collections/group-by.ts';
import { keepEnd, largestThatFits, sizeOf } from '../../../lib/text/budget.ts';
import type { Format } from './formats.ts';
import type { Heading, Piece, Row, Section } from './pieces.ts';

const GAP = '…';
/** The most of a part's room that one heading may take, so that two still leave room for a row. */
const HEADING_SHARE = 0.3;

interface Listing {
  readonly rows: Map<Piece, Row[]>;
  readonly places: Set<number>;
}

/** The body of one part, as it fills up. */
export class Part {
  /** Those that begin or go on here. */
  readonly pieces = new Set<Piece>();
  private readonly listings = new Map<Section, Listing>();
  private readonly parents = new Set<Heading | undefined>([undefined]);
  private readonly format: Format;
  private readonly headingBytes: number;
  private room: number;

  /** `fullRoom` is that of a part with the shortest opening. */
  constructor(format: Format, room: number, fullRoom: number) {
    this.format = format;
    this.room = room;
    this.headingBytes = fullRoom * HEADING_SHARE;
  }

  /** Takes all of these rows of the piece, or none. */
  tryToAdd(piece: Piece, rows: readonly Row[]): boolean {
    const { section } = piece;
    const listing = this.listings.get(section) ?? { rows: new Map(), places: new Set() };
    const fresh = rows.filter(({ at = 0, isContext }) => !isContext || !listing.places.has(at));
    const bytes = this.bytesOf(section, fresh);
    if (bytes > this.room) return false;
    this.room -= bytes;
    for (const row of fresh) {
      addToGroup(listing.rows, piece, row);
      if (row.at !== undefined) listing.places.add(row.at);
    }
    this.listings.set(section, listing);
    this.parents.add(section.parent);
    this.pieces.add(piece);
    return true;
  }

  fits(section: Section, row: Row): boolean {
    return this.bytesOf(section, [row]) <= this.room;
  }

  /** `order` has the place in the reading of each section, and of each piece in its section. */
  text(order: ReadonlyMap<Section | Piece, number>): string {
    const inOrder = <Key extends Section | Piece, Value>(entries: Iterable<[Key, Value]>): [Key, Value][] =>
      [...entries].sort(([a], [b]) => (order.get(a) ?? 0) - (order.get(b) ?? 0));
    const sections = inOrder(this.listings);
    const texts = sections.map(([{ heading, parent }, listing], index) => {
      const above = parent && parent !== sections[index - 1]?.[0].parent ? this.headingText(parent) : '';
      const rows = inOrder(listing.rows).flatMap(([, own]) => own);
      return above + this.headingText(heading) + this.format.body(withGapsMarked(rows));
    });
    return texts.join('');
  }

  private bytesOf(section: Section, rows: readonly Row[]): number {
    const { format } = this;
    const listing = this.listings.get(section);
    let bytes = listing ? 0 : sizeOf(this.headingText(section.heading) + format.body(['']));
    if (section.parent && !this.parents.has(section.parent)) bytes += sizeOf(this.headingText(section.parent));
    for (const [index, row] of rows.entries()) {
      const previous = rows[index - 1];
      bytes += format.lineBytes(row.text);
      if (previous ? isGapBetween(previous, row) : row.at !== undefined && !followsOneOf(listing?.places, row.at)) {
        bytes += format.lineBytes(GAP);
      }
    }
    return bytes;
  }

  /** Only a very small part has to shorten a heading. */
  private headingText(heading: Heading): string {
    const whole = this.format.heading(heading);
    if (sizeOf(whole) <= this.headingBytes) return whole;
    const [subject = ''] = heading.text.split(' (');
    const ending = (bytes: number): string => {
      const { text, omitted } = keepEnd(subject, bytes);
      return this.format.heading({ ...heading, text: omitted > 0 ? GAP + text : text });
    };
    return ending(largestThatFits(sizeOf(subject), (bytes) => sizeOf(ending(bytes)) <= this.headingBytes));
  }
}

function withGapsMarked(rows: readonly Row[]): string[] {
  const sorted = [...rows].sort((a, b) => (a.at ?? 0) - (b.at ?? 0));
  return sorted.flatMap((row, index) => {
    const previous = sorted[index - 1];
    return previous && isGapBetween(previous, row) ? [GAP, row.text] : row.text;
  });
}

function isGapBetween({ at: above }: Row, { at: below }: Row): boolean {
  return above !== undefined && below !== undefined && Math.ceil(below) - Math.floor(above) > 1;
}

function followsOneOf(places: ReadonlySet<number> | undefined, at: number): boolean {
  const lineAbove = Math.ceil(at) - 1;
  return [lineAbove, lineAbove + 0.5, at].some((place) => places?.has(place));
}
