const ESC = '\\u001b';
const COLOUR_OR_CURSOR = `${ESC}\\[[0-?]*[ -/]*[@-~]`;
const TITLE_OR_LINK = `${ESC}\\][^\\u0007${ESC}\\n]{0,2000}(?:\\u0007|${ESC}\\\\)`;
const BIDI_OVERRIDES = '\\u202a-\\u202e\\u2066-\\u2069';
const CONTROL = `[\\u0000-\\u0008\\u000b-\\u001f\\u007f-\\u009f${BIDI_OVERRIDES}]`;

const UNPRINTABLE = new RegExp(`${COLOUR_OR_CURSOR}|${TITLE_OR_LINK}|${CONTROL}`, 'g');
const LEFT_RAW_BY_JSON = new RegExp(`[\\u007f-\\u009f${BIDI_OVERRIDES}]`, 'g');

/** Other people's text, without the escape sequences and control characters that would act on a terminal. */
export function printable(text: string): string {
  return text.replace(/\r\n?/g, '\n').replace(UNPRINTABLE, '');
}

/** JSON that parses to the same value and is safe on a terminal. */
export function printableJson(value: unknown, indent?: number): string {
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return JSON.stringify(value, undefined, indent).replace(LEFT_RAW_BY_JSON, escaped);
}

/** A line for each text that is given. No line break inside one can add a row of its own. */
export function asRows(rows: readonly (string | false | null | undefined)[]): string {
  return rows.flatMap((row) => (row ? withoutBreaks(row) : [])).join('\n');
}

/** With a space for whatever a terminal or a reader of lines would take for the end of one. */
export function withoutBreaks(text: string): string {
  return text.replace(/[\n\r\u2028\u2029]/g, ' ');
}

/** The text on one line, for a title or a table cell. */
export function oneLine(text: string): string {
  return printable(text).replace(/\s+/g, ' ').trim();
}
