// Other people's text, quoted so that it cannot pass for a heading or an instruction of the page around it.
import { oneLine, printable } from './printable.ts';

export function blockQuote(text: string): string {
  const lines = printable(text).split(/[\n\u2028\u2029]/);
  return lines.map((line) => (line === '' ? '>' : `> ${line}`)).join('\n');
}

export function codeBlock(text: string, language = ''): string {
  const safe = printable(text).replace(/\n$/, '');
  const fence = '`'.repeat(Math.max(3, longestBacktickRun(safe) + 1));
  return `${fence}${language}\n${safe}\n${fence}`;
}

export function inlineCode(text: string): string {
  const safe = oneLine(text);
  const ticks = '`'.repeat(longestBacktickRun(safe) + 1);
  return ticks.length === 1 ? `\`${safe}\`` : `${ticks} ${safe} ${ticks}`;
}

function longestBacktickRun(text: string): number {
  return (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
}
