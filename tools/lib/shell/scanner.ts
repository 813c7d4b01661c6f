import type { Script } from './syntax.ts';

const MAX_NESTING = 48;
const MAX_PIECES = 120_000;
const BLANKS_AND_COMMENT = /(?:[ \t\r]+|\\\r?\n)?(?:#[^\n]*)?/y;

export interface Progress {
  depth: number;
  pieces: number;
  problem: string | undefined;
}

/** What the scanners of one command line share: backticks and heredocs are read by scanners of their own. */
export interface ParseState extends Progress {
  /** Words hold commands and commands hold words; this spares the two readers from importing each other. */
  readonly readScript: (scanner: Scanner, closer: ')' | undefined) => Script;
}

/** A position in shell source. It only moves forward, which is what keeps parsing linear. */
export class Scanner<State extends Progress = ParseState> {
  readonly source: string;
  readonly state: State;
  position = 0;
  /** Readers of the heredocs whose text starts after the next newline. */
  awaitingNewline: (() => void)[] = [];

  constructor(source: string, state: State) {
    this.source = source;
    this.state = state;
  }

  get atEnd(): boolean {
    return this.position >= this.source.length;
  }

  /** Empty at the end. */
  peek(ahead = 0): string {
    return this.source.charAt(this.position + ahead);
  }

  /** What a sticky pattern matches here. */
  look(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.position;
    return pattern.test(this.source) ? this.source.slice(this.position, pattern.lastIndex) : undefined;
  }

  take(pattern: RegExp): string | undefined {
    const found = this.look(pattern);
    this.position += found?.length ?? 0;
    return found;
  }

  skip(text: string): boolean {
    const found = this.source.startsWith(text, this.position);
    if (found) this.position += text.length;
    return found;
  }

  expect(closer: string): void {
    if (!this.skip(closer)) this.complain(`a closing ${closer} is missing`);
  }

  skipBlanks(): void {
    while (this.take(BLANKS_AND_COMMENT));
  }

  skipLineBreaks(): void {
    for (this.skipBlanks(); this.skip('\n'); this.skipBlanks()) {
      for (const readHeredoc of this.awaitingNewline.splice(0)) readHeredoc();
    }
  }

  complain(problem: string): void {
    this.state.problem ??= problem;
  }

  /** Reads one level deeper. Past the limit the rest of the source is given up, so that the stack cannot overflow. */
  nested<T>(read: () => T): T | undefined {
    if (this.state.depth >= MAX_NESTING) {
      this.#giveUp(`it nests deeper than ${MAX_NESTING} levels`);
      return undefined;
    }
    this.state.depth++;
    const result = read();
    this.state.depth--;
    return result;
  }

  /** Call it for each word or statement. Past the limit the rest is given up, so that the heap cannot fill. */
  countPiece(): void {
    if (++this.state.pieces > MAX_PIECES) this.#giveUp('it has too many words');
  }

  #giveUp(problem: string): void {
    this.complain(problem);
    this.position = this.source.length;
  }
}
