const ESCAPE = /\\(?:([0-7]{1,3})|(x[\da-fA-F]{1,2}|u[\da-fA-F]{1,4}|U[\da-fA-F]{1,8})|(.))/gs;
const MAX_CODE_POINT = 0x10ffff;
const NAMED: Readonly<Record<string, string>> = {
  a: '\x07',
  b: '\b',
  e: '\x1b',
  E: '\x1b',
  f: '\f',
  n: '\n',
  r: '\r',
  t: '\t',
  v: '\v',
  '\\': '\\',
  "'": "'",
  '"': '"',
  '?': '?',
};

/** What the inside of `$'…'` stands for. */
export function decodeAnsiC(written: string): string {
  return written.replace(ESCAPE, (whole, octal?: string, hex?: string, letter?: string) => {
    if (letter !== undefined) return NAMED[letter] ?? whole;
    const code = octal === undefined ? Number.parseInt(hex?.slice(1) ?? '', 16) : Number.parseInt(octal, 8);
    return code <= MAX_CODE_POINT ? String.fromCodePoint(code) : whole;
  });
}
