// The one place that turns the bytes of a person or a harness into text.

type ReadUnit = 'readUInt32LE' | 'readUInt32BE';

/** The characters that Windows-1252 puts at 0x80 to 0x9F. Some Node releases decode them wrongly. */
const WINDOWS_1252_HIGH = '€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008dŽ\u008f\u0090‘’“”•–—˜™š›œ\u009džŸ';
const UTF8_SEQUENCE = /[\xc2-\xdf][\x80-\xbf]|[\xe0-\xf4][\x80-\xbf]{2}/;
const SAMPLE_BYTES = 64;
const MAX_CODE_POINT = 0x10ffff;
const REPLACEMENT_CHARACTER = 0xfffd;

/** A whole file as people save it (UTF-8, UTF-16 or Windows-1252), without its byte order marks. */
export function decodeText(bytes: Buffer): string {
  const utf16 = detectUtf16(bytes);
  return withoutBom(utf16 ? new TextDecoder(utf16).decode(bytes) : decodeUtf8OrLegacy(bytes));
}

/** UTF-8 or UTF-16, with no guess and no stand-in: the text ends at the first bytes that are neither. */
export function decodeUnaltered(bytes: Buffer): { readonly text: string; readonly isWhole: boolean } {
  const utf16 = detectUtf16(bytes);
  const decoder = new TextDecoder(utf16, { ignoreBOM: true });
  const encoded = Buffer.from(decoder.decode(bytes), utf16 ? 'utf16le' : 'utf8');
  if (utf16 === 'utf-16be') encoded.swap16();
  const isWhole = encoded.equals(bytes);
  const end = isWhole ? bytes.length : encoded.findIndex((byte, index) => byte !== bytes[index]);
  return { text: withoutBom(decoder.decode(bytes.subarray(0, end))), isWhole };
}

/** For a stream that starts as UTF-16 or UTF-32 does. Any other is split into lines first, for `decodeUtf8OrLegacy`. */
export function wideDecoderFor(start: Buffer): ((chunks: Iterable<Buffer>) => Iterable<string>) | undefined {
  // Wide text has a byte order mark, or else zero bytes.
  if ((start[0] ?? 0) < 0xfe && !start.includes(0)) return undefined;
  // UTF-32 comes first, since its byte order mark begins with that of UTF-16.
  const utf32 = detectUtf32(start);
  if (utf32) return (chunks) => fromUtf32(chunks, utf32);
  const utf16 = detectUtf16(start);
  return utf16 && ((chunks) => fromUtf16(chunks, utf16));
}

/** Bytes that hold no UTF-8 sequence at all, yet are not ASCII, were saved by Windows as "ANSI". */
export function decodeUtf8OrLegacy(bytes: Buffer): string {
  const utf8 = bytes.toString();
  if (!utf8.includes('\ufffd')) return utf8;
  const latin1 = bytes.toString('latin1');
  if (UTF8_SEQUENCE.test(latin1)) return utf8;
  return latin1.replace(/[\x80-\x9f]/g, (character) => WINDOWS_1252_HIGH.charAt(character.charCodeAt(0) - 0x80));
}

export function withoutBom(text: string): string {
  return text.startsWith('\ufeff') ? text.replace(/^\ufeff+/, '') : text;
}

/** One lone surrogate can make a model's API reject a whole session. */
export function wellFormed(text: string): string {
  return /\p{Surrogate}/u.test(text) ? text.replace(/\p{Surrogate}/gu, '\ufffd') : text;
}

/** By the byte order mark, or else by the zero half of ASCII characters. */
export function detectUtf16(start: Buffer): 'utf-16le' | 'utf-16be' | undefined {
  if (start[0] === 0xff && start[1] === 0xfe) return 'utf-16le';
  if (start[0] === 0xfe && start[1] === 0xff) return 'utf-16be';
  const pairs = Math.min(start.length, SAMPLE_BYTES) >> 1;
  let [little, big] = [0, 0];
  for (let pair = 0; pair < pairs; pair++) {
    const [first, second] = [start[2 * pair], start[2 * pair + 1]];
    if (first !== 0 && second === 0) little++;
    if (first === 0 && second !== 0) big++;
  }
  if (pairs < 2 || Math.max(little, big) < pairs / 2) return undefined;
  return little > big ? 'utf-16le' : 'utf-16be';
}

function* fromUtf16(chunks: Iterable<Buffer>, encoding: string): Generator<string> {
  const decoder = new TextDecoder(encoding);
  for (const chunk of chunks) yield decoder.decode(chunk, { stream: true });
  yield decoder.decode();
}

/** No other text is made of four-byte numbers that are all characters. */
function detectUtf32(start: Buffer): ReadUnit | undefined {
  const isCharacter = (unit: number): boolean => unit > 0 && unit <= MAX_CODE_POINT;
  const orders: ReadUnit[] = start.length < 8 ? [] : ['readUInt32LE', 'readUInt32BE'];
  return orders.find((read) => unitsOf(start, read).every(isCharacter));
}

/** Node has no decoder for it. */
function* fromUtf32(chunks: Iterable<Buffer>, read: ReadUnit): Generator<string> {
  for (const chunk of chunks) {
    const units = unitsOf(chunk, read);
    yield units.map((unit) => String.fromCodePoint(unit > MAX_CODE_POINT ? REPLACEMENT_CHARACTER : unit)).join('');
  }
}

function unitsOf(bytes: Buffer, read: ReadUnit): number[] {
  return Array.from({ length: bytes.length >> 2 }, (_, index) => bytes[read](4 * index));
}
