// Where the names in a changed line get their values. These are hints for any language, so they go by the line's shape.

import { blockAt } from '../../evidence/blocks.ts';
import type { Location } from '../../evidence/evidence.ts';
import { linesIn } from '../../evidence/line-numbers.ts';

const MAX_DEFINITIONS = 8;
/** Of a longer definition, only the first line is shown. */
const DEFINITION_LINES = 6;
const MAX_LINES_UP = 400;
const MAX_LINE_CHARS = 300;

const NAME = /(?<![\w$]|[^.]\.)[A-Za-z_$][\w$]*/g;
const NO_NAMES = /^\s*(?:\/\/|\/?\*|#).*|\s(?:\/\/|#) .*|'[^']*'|"[^"{]*"/g;
const KEYWORD = /^(?:const|let|var|mut|if|for|as|in|of|self|this|err|_)$/;
/** Each captures the names that the line defines. */
const DEFINING = [
  /^\s*(?:(?:export|default|pub|async|static)\s+)*(?:function\*?|def|func|fn|class|enum)\s+([\w$]+)/,
  /\b(?:const|let|var|val)\s+(?:mut\s+)?([\w$]+|[[{(][^=]*[\]})])/,
  /^\s*(?:(?:if|for|switch)\s+)?([\w$]+(?:, [\w$]+)*)(?:: [^=]+?)?\s*(?::|\?\?|\|\|)?=(?![=>])(?!.*,$)(?<=\s:?=|[?|]=)/,
  /^\s*(?:async\s+)?for\s+([\w$, ()]+?)\s+in\s/,
  /^\s*(?:with|except|async with)\s.*\sas\s+(\w+)/,
];
const OPENS_A_CLASS = /^\s*(?:\w+\s+)*class\s/;
/** A parameter on a line of its own. */
const PARAMETER = /^\s*(?:\.\.\.|\*{1,2})?([\w$]+)/;

export class Definitions {
  private readonly lines: readonly string[];
  private readonly namesByLine = new Map<number, readonly string[]>();
  private topLevel: Map<string, number> | undefined;

  constructor(lines: readonly string[]) {
    this.lines = lines;
  }

  /** The lines that define what these changed lines use: in their declaration first, then at the top level. */
  usedBy(changedLines: readonly number[], { range, line: head }: Pick<Location, 'range' | 'line'>): number[] {
    const wanted = new Set(changedLines.flatMap((line) => identifiersIn(this.textOf(line).replace(NO_NAMES, ''))));
    const [first = 0] = changedLines;
    const found = new Set<number>();
    const take = (names: readonly string[], line: number): void => {
      for (const name of names) if (wanted.delete(name)) found.add(line);
    };
    for (let line = first - 1; line >= Math.max(range.first, first - MAX_LINES_UP); line--)
      take(this.definedAt(line), line);
    for (const line of this.parameterLines(head)) take(PARAMETER.exec(this.textOf(line))?.slice(1) ?? [], line);
    this.topLevel ??= this.indexTopLevel();
    for (const name of wanted) {
      const line = this.topLevel.get(name);
      if (line !== undefined) found.add(line);
    }
    return [...found].slice(0, MAX_DEFINITIONS).flatMap((line) => {
      const block = blockAt(this.lines, line, DEFINITION_LINES);
      if (block) return linesIn(block);
      // Alone, the first line of a class says nothing, and would pass for the class that holds the change.
      return OPENS_A_CLASS.test(this.textOf(line)) ? [] : line;
    });
  }

  private parameterLines(head: number): number[] {
    const lines: number[] = [];
    if (!/\(\{?$/.test(this.textOf(head))) return lines;
    for (let line = head + 1; line <= this.lines.length && !/^\s*\}?[):]|\{$/.test(this.textOf(line)); line++) {
      lines.push(line);
    }
    return lines;
  }

  private indexTopLevel(): Map<string, number> {
    const index = new Map<string, number>();
    for (const [offset, text] of this.lines.entries()) {
      if (!/^\w/.test(text) || text.includes('require(')) continue;
      for (const name of this.definedAt(offset + 1)) index.set(name, offset + 1);
    }
    return index;
  }

  private definedAt(line: number): readonly string[] {
    let names = this.namesByLine.get(line);
    if (!names) {
      const text = this.textOf(line).replace(NO_NAMES, "''");
      names = identifiersIn(DEFINING.map((pattern) => pattern.exec(text)?.[1]).find(Boolean) ?? '');
      this.namesByLine.set(line, names);
    }
    return names;
  }

  private textOf(line: number): string {
    return this.lines[line - 1]?.slice(0, MAX_LINE_CHARS) ?? '';
  }
}

function identifiersIn(text: string): string[] {
  return text.match(NAME)?.filter((name) => !KEYWORD.test(name)) ?? [];
}
