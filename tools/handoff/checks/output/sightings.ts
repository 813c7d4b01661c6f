import { MEANINGS, type Meaning, type ToolFormat } from './tool-format.ts';
import { TOOL_FORMATS } from './tool-formats.ts';

/** A line that one tool's format explains. */
export interface Sighting {
  readonly meaning: Meaning;
  readonly pattern: RegExp;
  readonly index: number;
  readonly text: string;
}

const FORMATS = TOOL_FORMATS.map((format) => {
  const signs = MEANINGS.flatMap((meaning) => (format[meaning] ?? []).map((pattern) => ({ meaning, pattern })));
  return { format, signs, screen: anyOf(signs.map(({ pattern }) => pattern)) };
});
const SCREEN = anyOf(FORMATS.map(({ screen }) => screen));

/** Each tool's lines, in their order. Most lines are no tool's, and cost one match against the screen. */
export function sightingsIn(lines: readonly string[]): Map<ToolFormat, Sighting[]> {
  const found = new Map<ToolFormat, Sighting[]>();
  for (const [index, text] of lines.entries()) {
    if (!SCREEN.test(text)) continue;
    for (const { format, signs, screen } of FORMATS) {
      const sign = screen.test(text) ? signs.find(({ pattern }) => pattern.test(text)) : undefined;
      if (sign === undefined) continue;
      const sightings = found.get(format) ?? [];
      sightings.push({ meaning: sign.meaning, pattern: sign.pattern, index, text });
      found.set(format, sightings);
    }
  }
  return found;
}

/** One pattern that matches at the start of a line wherever one of these does. */
export function anyOf(patterns: readonly RegExp[]): RegExp {
  return new RegExp(`^(?:${patterns.map(({ source }) => source.slice(1)).join('|')})`);
}
