import { MAX_RECORD_BYTES } from './damage.ts';

const [NEWLINE, QUOTE, BACKSLASH, OPENING_BRACE, CLOSING_BRACE] = Buffer.from('\n"\\{}');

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
  const take = (): DocumentObject => {
    const bytes = size > MAX_RECORD_BYTES ? undefined : Buffer.concat(pieces);
    [pieces, size] = [[], 0];
    return { bytes, line: scanner.openedOnLine };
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
      if (edge === 'opens') start = index;
      if (edge !== 'closes') continue;
      keep(chunk.subarray(start, index + 1));
      yield take();
    }
    if (scanner.depth > 0) keep(chunk.subarray(start));
  }
  if (size > 0) yield take();
}

class BraceScanner {
  depth = 0;
  openedOnLine = 1;
  #line = 1;
  #inString = false;
  #escaped = false;

  /** Says whether this byte opens or closes an outermost object. */
  step(byte: number | undefined): 'opens' | 'closes' | undefined {
    if (byte === NEWLINE) this.#line++;
    if (this.#inString) {
      // No string spans lines, so a lost quote spoils one object and not all the rest.
      this.#inString = byte !== NEWLINE && (this.#escaped || byte !== QUOTE);
      this.#escaped = !this.#escaped && byte === BACKSLASH;
    } else if (byte === QUOTE) {
      this.#inString = this.depth > 0;
    } else if (byte === OPENING_BRACE && this.depth++ === 0) {
      this.openedOnLine = this.#line;
      return 'opens';
    } else if (byte === CLOSING_BRACE && this.depth > 0 && --this.depth === 0) {
      return 'closes';
    }
    return undefined;
  }
}
