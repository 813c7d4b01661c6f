import { messageOf } from '../errors/errors.ts';

/** The search takes many times the memory of the text, and a file that a person typed is short. */
const MAX_SEARCHED_CHARACTERS = 1_000_000;

/** Looked for outside strings. Of two at one place, the first listed counts. */
const COMMON_SLIPS: readonly (readonly [RegExp, string])[] = [
  [/\/\/|\/\*|#/, 'JSON has no comments'],
  [/,\s*[}\]]/, 'JSON allows no comma after the last item'],
  // Escaped, since one wide character would double the size of the hook's code in memory.
  [/[\u201c\u201d\u2018\u2019]/, 'it has curly quotes, where JSON needs straight ones'],
  [/\\/, 'a backslash in a path or a pattern must be doubled'],
  [/\u00a0/, 'it has a no-break space, where JSON needs an ordinary one'],
  [/\b(?:True|TRUE|False|FALSE|None|NULL)\b/, 'JSON spells them true, false and null'],
  [/\b(?:NaN|Infinity)\b/, 'JSON has no NaN or Infinity'],
  [/'|\b(?!(?:true|false|null)\b)[A-Za-z_]/, 'keys and texts need double quotes'],
];

/** Where and why `JSON.parse` failed. It quotes none of the text, which may hold a secret. */
export function explainSyntaxError(text: string, error: unknown): string {
  const message = messageOf(error);
  const position = Number(/position (\d+)/.exec(message)?.[1] ?? Number.POSITIVE_INFINITY);
  const slip = firstSlip(text);
  const fault =
    slip && slip.position <= position
      ? slip
      : { position, cause: message.replace(/(?: in JSON)? at position.*|, (?:\.\.\.)?".*/s, '') };
  if (!Number.isFinite(fault.position)) return fault.cause;
  return `line ${text.slice(0, fault.position).replace(/[^\n]+/g, '').length + 1}: ${fault.cause}`;
}

function firstSlip(text: string): { position: number; cause: string } | undefined {
  const end = text.length > MAX_SEARCHED_CHARACTERS ? text.lastIndexOf('\n', MAX_SEARCHED_CHARACTERS) + 1 : undefined;
  const bare = withBlankStrings(text.slice(0, end));
  const found = COMMON_SLIPS.map(([pattern, cause]) => ({ position: bare.search(pattern), cause }));
  return found.filter(({ position }) => position >= 0).sort((one, other) => one.position - other.position)[0];
}

/** As long as the text. Of a string, only the quotes and any backslash that escapes nothing remain. */
function withBlankStrings(text: string): string {
  const blank = (part: string): string => ' '.repeat(part.length);
  return text
    .replace(/\\(?:["\\/bfnrt]|u[0-9a-fA-F]{4})/g, blank)
    .replace(/"[^"\n]*"?/g, (quoted) => quoted.replace(/[^"\\]+/g, blank));
}
