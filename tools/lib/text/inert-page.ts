// A page that we wrote quotes other people. On a tracker, their text must not become HTML, a link or an image, or notify
// anyone, and a turn's `#12` must not link to an issue.
import { codeBlock } from './markdown.ts';

/** A fenced block of ours, a run of quoted lines, or any other line. */
const PIECE = /^( *)(`{3,})[^`\n]*\n[\s\S]*?^\1\2$|(?:^>.*\n?)+|^.+/gm;
/** A renderer takes text in a table, or after a backslash, apart differently from `CODE_OR_MARKUP`. */
const NEEDS_A_FENCE = /```|~~~|^ {4}|^\t|\\`|^[ |:-]*-[ |:-]*$/m;
const CODE_OR_MARKUP = /(?<!`)(`+)(?!`).*?(?<!`)\1(?!`)|[`<[\\]|(?<![\w&])[@#][\w/-][\w/@#-]*/g;

export function inertPage(page: string): string {
  return page.replace(PIECE, (piece: string, _indent, fence: string | undefined) => {
    if (fence) return piece;
    if (!piece.startsWith('>')) return inertLines(piece);
    const quoted = piece.replace(/^> ?/gm, '');
    return NEEDS_A_FENCE.test(quoted) ? `${codeBlock(quoted, 'text')}\n` : inertLines(piece);
  });
}

function inertLines(text: string): string {
  return text.replace(CODE_OR_MARKUP, (found: string, ticks: string | undefined, at: number) => {
    if (ticks) return found;
    if (found.length === 1) return found === '<' ? '&lt;' : `\\${found}`;
    // Backticks that touch would pair up differently.
    const gap = (neighbour: number): string => (text[neighbour] === '`' ? ' ' : '');
    return `${gap(at - 1)}\`${found}\`${gap(at + found.length)}`;
  });
}
