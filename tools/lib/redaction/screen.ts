// Nearly all text holds no secret. One cheap pass finds the rules that could match at all, so that the others,
// each a scan of its own, never run.

/** The characters that clues are told apart by, in five bits: 0 stands for every other one. */
const ALPHABET = ['', ...'abcdefghijklmnopqrstuvwxyz', '-', '_', '.', ':/', '0123456789'];
const CLUE_LENGTH = 3;
const PIECE_LENGTH = 1 << 14;

export interface Rule {
  /** Every match contains one of these three-character strings, in some letter case. */
  readonly clues: readonly string[];
  apply(text: string): string;
}

/** Applies up to eight rules in order. */
export function screened(rules: readonly Rule[]): (text: string) => string {
  const codes = new Uint8Array(256);
  for (const [code, characters] of ALPHABET.entries()) {
    for (const byte of Buffer.from(characters + characters.toUpperCase())) codes[byte] = code;
  }
  const rulesByClue = new Uint8Array(1 << (5 * CLUE_LENGTH));
  for (const [index, { clues }] of rules.entries()) {
    for (const clue of clues) {
      const slot = Buffer.from(clue).reduce((window, byte) => (window << 5) | (codes[byte] ?? 0), 0);
      rulesByClue[slot] = (rulesByClue[slot] ?? 0) | (1 << index);
    }
  }
  // Reading bytes is several times faster than `charCodeAt`. Latin-1 keeps each character's low byte, which can only
  // add suspects.
  const piece = Buffer.alloc(PIECE_LENGTH + CLUE_LENGTH);
  return (text) => {
    let suspects = 0;
    for (let start = 0; start < text.length; start += PIECE_LENGTH) {
      const size = piece.write(start === 0 ? text : text.slice(start), 'latin1');
      suspects |= suspectsIn(piece, size, codes, rulesByClue);
    }
    if (suspects === 0) return text;
    return rules.reduce((done, rule, index) => (suspects & (1 << index) ? rule.apply(done) : done), text);
  };
}

function suspectsIn(bytes: Uint8Array, size: number, codes: Uint8Array, rulesByClue: Uint8Array): number {
  let suspects = 0;
  let window = 0;
  for (let index = 0; index < size; index++) {
    window = (window << 5) | (codes[bytes[index] as number] as number);
    suspects |= rulesByClue[window & 0x7fff] as number;
  }
  return suspects;
}
