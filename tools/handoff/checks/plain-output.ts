import { asObject, asString, tryParseJson } from '../../lib/json/json.ts';

/** A script often prints a command's whole result as one line of JSON, with the output as a string in it. */
export function plainOutput(text: string): string {
  if (!text.includes('"output":')) return text;
  return text
    .split('\n')
    .map((line) => (line.startsWith('{') ? (asString(asObject(tryParseJson(line)).output) ?? line) : line))
    .join('\n');
}
