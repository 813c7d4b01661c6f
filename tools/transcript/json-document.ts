import { MAX_RECORD_BYTES } from './damage.ts';

const [NEWLINE, QUOTE, BACKSLASH, COLON, COMMA] = Buffer.from('\n"\\:,');
const [OPENING_BRACE, CLOSING_BRACE, OPENING_BRACKET, CLOSING_BRACKET] = Buffer.from('{}[]');

export interface DocumentObject {
  /** `undefined` for an object over the size limit. One that the document cuts short comes as far as it goes. */
  readonly bytes: Buffer | undefined;
  /** Where it begins. */
  readonly line: number;
}

/** The outermost objects of a JSON array, or of pretty-printed objects in a row, one at a time. */
export function* objectsOf(chunks: Iterable<Buffer>): Generator<DocumentObject> {
  const scanner = new BraceScanner();
  let pieces: Buffer[] = [];
  let size = 0;
  let line = 1;
  const take = (): DocumentObject => {
    const bytes = size > MAX_RECORD_BYTES ? undefined : Buffer.concat(pieces);
    [pieces, size] = [[], 0];
    return { bytes, line };
  };
  const keep = (piece: Buffer): void => {
    size += piece.length;
    if (size > MAX_RECORD_BYTES) pieces = [];
    else pieces.push(Buffer.from(piece));
  };
  for (const chunk of chunks) {
    let start = 0;
    for (let index = 0; index < chunk.length; index++) {
      const edge = scanner.step(chunk[index]);
      if (edge === undefined) continue;
      if (edge !== 'opens') {
        keep(chunk.subarray(start, index + 1));
        yield take();
      }
      [start, line] = [index, scanner.line];
    }
    if (scanner.depth > 0) keep(chunk.subarray(start));
  }
  if (size > 0) yield take();
}

/** `interrupts` opens an outermost object while the one before has lost its closing brace. */
type Edge = 'opens' | 'closes' | 'interrupts';

class BraceScanner {
  depth = 0;
  line = 1;
  #openLists = 0;
  #afterColon = false;
  #inString = false;
  #escaped = false;

  /** Says whether this byte is an edge of an outermost object. */
  step(byte: number | undefined): Edge | undefined {
    if (byte === NEWLINE) this.line++;
    if (this.#inString) {
      // No string spans lines, so a lost quote spoils one object and not all the rest.
      this.#inString = byte !== NEWLINE && (this.#escaped || byte !== QUOTE);
      this.#escaped = !this.#escaped && byte === BACKSLASH;
    } else if (byte === QUOTE) {
      this.#inString = this.depth > 0;
      this.#afterColon = false;
    } else if (byte === COLON || byte === COMMA) {
      this.#afterColon = byte === COLON;
    } else if (byte === OPENING_BRACKET || byte === CLOSING_BRACKET) {
      this.#openLists += byte === OPENING_BRACKET ? 1 : -1;
    } else if (byte === OPENING_BRACE) {
      return this.#open();
    } else if (byte === CLOSING_BRACE && this.depth > 0 && --this.depth === 0) {
      return 'closes';
    }
    return undefined;
  }

  /** An inner object can only be a field's value or an item of a list. */
  #open(): Edge | undefined {
    if (this.depth > 0 && (this.#afterColon || this.#openLists > 0)) {
      this.depth++;
      return undefined;
    }
    const edge = this.depth === 0 ? 'opens' : 'interrupts';
    [this.depth, this.#openLists] = [1, 0];
    return edge;
  }
}
