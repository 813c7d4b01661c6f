// Most bytes of a timeline are the `text` of its records, and JSON.stringify takes a string one character at a time.
// Encoding the text first and escaping its bytes four at a time gives the same result in a third of the time.

const SHORTEST_TEXT = 256;
const LONGEST_TEXT = 1 << 16;
const MAX_UTF8_BYTES = 3;
const MAX_ESCAPE_BYTES = 6;
const WORD_BYTES = 4;
const EMPTY_LAST_TEXT = ',"text":""}';
const CLOSING = '"}';
const REPLACEMENT_CHARACTER = Buffer.from('\ufffd');

/** How JSON spells each ASCII character. */
const SPELLINGS = Array.from({ length: 128 }, (_, code) => JSON.stringify(String.fromCharCode(code)).slice(1, -1));

const plain = Buffer.allocUnsafeSlow(LONGEST_TEXT * MAX_UTF8_BYTES + WORD_BYTES);
const json = Buffer.allocUnsafeSlow(LONGEST_TEXT * (MAX_UTF8_BYTES + MAX_ESCAPE_BYTES) + WORD_BYTES);
const plainWords = new DataView(plain.buffer);
const jsonWords = new DataView(json.buffer);

/** What `JSON.stringify` gives, as UTF-8. The bytes are valid until the next call. */
export function jsonBytes(content: object): Buffer {
  const text = 'text' in content && typeof content.text === 'string' ? content.text : '';
  const isWorthIt = text.length >= SHORTEST_TEXT && text.length <= LONGEST_TEXT;
  return (isWorthIt ? withEscapedText(content, text) : undefined) ?? Buffer.from(JSON.stringify(content));
}

function withEscapedText(content: object, text: string): Buffer | undefined {
  const frame = JSON.stringify({ ...content, text: '' });
  if (frame.length > LONGEST_TEXT || !frame.endsWith(EMPTY_LAST_TEXT)) return undefined;
  const size = plain.write(text);
  // A lone surrogate has just become this character, where JSON would keep it.
  if (size > text.length && plain.subarray(0, size).includes(REPLACEMENT_CHARACTER)) return undefined;
  const textEnd = copyEscaping(size, json.write(frame) - CLOSING.length);
  return json.subarray(0, textEnd + json.write(CLOSING, textEnd, 'latin1'));
}

/** Copies `size` bytes of `plain` to `start` in `json`, and returns where they end there. */
function copyEscaping(size: number, start: number): number {
  // A zero is a byte to escape, so the loop over whole words stops at the end without a test of its own.
  plain[size] = 0;
  for (let from = 0, to = start; ; ) {
    const word = plainWords.getInt32(from, true);
    jsonWords.setInt32(to, word, true);
    const kept = bytesBeforeAnEscape(word);
    from += kept;
    to += kept;
    if (kept === WORD_BYTES) continue;
    if (from === size) return to;
    const spelling = SPELLINGS[plainWords.getUint8(from++)] as string;
    for (let index = 0; index < spelling.length; index++) jsonWords.setUint8(to++, spelling.charCodeAt(index));
  }
}

/** A subtraction sets the top bit of each byte that is too small for it. */
function bytesBeforeAnEscape(word: number): number {
  const controls = word - 0x20202020;
  const quotes = (word ^ 0x22222222) - 0x01010101;
  const backslashes = (word ^ 0x5c5c5c5c) - 0x01010101;
  const marks = (controls | quotes | backslashes) & ~word & 0x80808080;
  return marks === 0 ? WORD_BYTES : (31 - Math.clz32(marks & -marks)) >> 3;
}
