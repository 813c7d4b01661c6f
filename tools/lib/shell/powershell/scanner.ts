import { type Progress, Scanner } from '../scanner.ts';
import type { Script, WordPart } from '../syntax.ts';

const BLANKS = /[^\S\n]+|`\r?\n/y;
const COMMENT = /#[^\n]*|<#.*?(?:#>|$)/sy;

/** Values hold statements and statements hold values; this spares the readers from importing each other. */
interface Grammar extends Progress {
  /** Reads up to the closing bracket, and past it. */
  readonly readBody: (scanner: PowerShellScanner, closer: ')' | '}') => Script;
  /** Reads what may follow `=`: a pipeline, or a construct such as `if`. */
  readonly readStatement: (scanner: PowerShellScanner) => Script;
}

export class PowerShellScanner extends Scanner<Grammar> {
  override skipBlanks(): void {
    while (this.take(BLANKS) ?? this.take(COMMENT));
  }

  /** Takes what a pattern matches here or on a later line. Where it matches nothing, the line breaks are left. */
  takeAfterLineBreaks(pattern: RegExp): string | undefined {
    const start = this.position;
    this.skipLineBreaks();
    const found = this.take(pattern);
    if (found === undefined) this.position = start;
    return found;
  }

  /** All that was read since `start`, as a value that only running would tell. */
  computedSince(start: number, scripts: readonly Script[]): WordPart {
    return { type: 'computed', text: this.source.slice(start, this.position), quoted: true, scripts };
  }
}
