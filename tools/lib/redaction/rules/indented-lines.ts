import { endOf, matchAt } from '../rule.ts';
import { BLANK, LINE_BREAK } from './syntax.ts';

/** A bare quote before a comma or a brace ends the JSON string that the lines stand in. */
const CONTENT = String.raw`(?:\\{1,4}"|(?!"[,}\]])[^\r\n\\]){1,8000}`;
const LINE = new RegExp(`${LINE_BREAK}(${BLANK}{1,80})(${CONTENT})`, 'y');
const MAX_LINES = 200;

export interface Line {
  readonly start: number;
  readonly end: number;
  readonly content: string;
}

/** The lines after the line break at `from`, for as long as they are indented as the first one is. */
export function indentedLines(text: string, from: number): Line[] {
  const lines: Line[] = [];
  let match = matchAt(LINE, text, from);
  const indentation = match?.[1]?.length ?? 0;
  while (match && lines.length < MAX_LINES) {
    const [, blanks = '', content = ''] = match;
    if (blanks.length < indentation) break;
    const end = endOf(match);
    lines.push({ start: end - content.length, end, content });
    match = matchAt(LINE, text, end);
  }
  return lines;
}
