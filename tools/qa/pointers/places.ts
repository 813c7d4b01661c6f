import { codeOnly, withoutStrings } from '../languages/names/code-only.ts';
import type { Rule } from './rules.ts';

/** Tells code, comments and strings apart in one file. It scans the file at the first question. */
export class Places {
  private readonly file: string;
  private readonly lines: readonly string[];
  private code: string[] | undefined;
  private codeAndComments: string[] | undefined;

  constructor(file: string, lines: readonly string[]) {
    this.file = file;
    this.lines = lines;
  }

  /** Whether the character at this column, which must not be a space, lies in that kind of text. */
  isIn(place: Rule['place'], line: number, column: number): boolean {
    this.code ??= codeOnly(this.file, this.lines.join('\n')).split('\n');
    const isCode = this.code[line - 1]?.[column] !== ' ';
    if (place === 'code') return isCode;
    this.codeAndComments ??= withoutStrings(this.file, this.lines.join('\n')).split('\n');
    return !isCode && this.codeAndComments[line - 1]?.[column] !== ' ';
  }
}
