// A harness cuts an attached file that is over its limits, so a long text is attached in parts.
import { keepStart, sizeOf } from '../../lib/text/budget.ts';

/** The most that a harness attaches of one file. */
export interface AttachmentLimits {
  readonly bytes?: number;
  readonly lines?: number;
  readonly bytesPerLine?: number;
}

/** Parts that each arrive whole. Joined by newlines they give the text, plus a break in each line that was too long. */
export function splitToFit(text: string, limits: AttachmentLimits): string[] {
  const { bytes = Infinity, lines = Infinity, bytesPerLine = Infinity } = limits;
  const parts: string[] = [];
  let part: string[] = [];
  let used = 0;
  for (const line of text.split('\n').flatMap((whole) => wrap(whole, Math.min(bytes, bytesPerLine)))) {
    const isFull = part.length === lines || used + sizeOf(line) > bytes;
    if (isFull) {
      parts.push(part.join('\n'));
      part = [];
      used = 0;
    }
    part.push(line);
    used += sizeOf(line) + 1;
  }
  return [...parts, part.join('\n')];
}

/** Breaks after a space where there is one. */
function wrap(line: string, bytes: number): string[] {
  const pieces: string[] = [];
  let rest = line;
  // No more characters than bytes can fit. Measuring all the rest for each piece would take quadratic time.
  while (rest.length > bytes || sizeOf(rest) > bytes) {
    const fitting = keepStart(rest.slice(0, bytes + 1), bytes).text;
    const end = fitting.lastIndexOf(' ') + 1 || fitting.length;
    pieces.push(rest.slice(0, end));
    rest = rest.slice(end);
  }
  return [...pieces, rest];
}
