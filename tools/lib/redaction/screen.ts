// Nearly all text holds no secret. One cheap pass finds the few places where a rule could match at all, so that no
// rule scans the text itself.
import type { Rule } from './rule.ts';

/** The characters that clues are told apart by, in five bits: 0 stands for every other one. */
const ALPHABET = ['', ...'abcdefghijklmnopqrstuvwxyz', '-_', '$', '.', ':/', '0123456789'];
/** A clue is looked up by its first three characters. */
const OPENING_LENGTH = 3;
const SLOTS = 1 << (5 * OPENING_LENGTH);
const PIECE_LENGTH = 1 << 14;

const CODES = new Uint8Array(256);
for (const [code, characters] of ALPHABET.entries()) {
  for (const character of characters + characters.toUpperCase()) CODES[character.charCodeAt(0)] = code;
}

/** Names each rule that is worth trying, and where, from the start of the text to its end. */
export type Screen = (text: string, tryRule: TryRule) => void;
type TryRule = (rule: Rule, at: number) => void;

interface Clue {
  readonly word: string;
  readonly rule: Rule;
}

export function screenFor(rules: readonly Rule[]): Screen {
  /** 0 where no clue opens so, else a place in `groups`. */
  const groupOfSlot = new Uint16Array(SLOTS);
  const groups: Clue[][] = [[]];
  for (const rule of rules) {
    for (const word of rule.clues) {
      const slot = (codeAt(word, 0) << 10) | (codeAt(word, 1) << 5) | codeAt(word, 2);
      groupOfSlot[slot] ||= groups.push([]) - 1;
      groups[groupOfSlot[slot] as number]?.push({ word, rule });
    }
  }
  // Reading bytes is several times faster than `charCodeAt`. Latin-1 keeps each character's low byte, which can only
  // add suspects.
  const piece = Buffer.alloc(PIECE_LENGTH);
  return (text, tryRule) => {
    let slot = 0;
    for (let start = 0; start < text.length; start += PIECE_LENGTH) {
      const size = piece.write(start === 0 ? text : text.slice(start, start + PIECE_LENGTH), 'latin1');
      for (let index = 0; index < size; index++) {
        slot = ((slot << 5) | (CODES[piece[index] as number] as number)) & (SLOTS - 1);
        const group = groupOfSlot[slot] as number;
        if (group !== 0) tryClues(groups[group] as Clue[], text, start + index + 1 - OPENING_LENGTH, tryRule);
      }
    }
  };
}

function tryClues(clues: readonly Clue[], text: string, at: number, tryRule: TryRule): void {
  for (const { word, rule } of clues) if (at >= 0 && goesOnAs(word, text, at)) tryRule(rule, at);
}

function goesOnAs(word: string, text: string, at: number): boolean {
  for (let index = OPENING_LENGTH; index < word.length; index++) {
    if (codeAt(word, index) !== codeAt(text, at + index)) return false;
  }
  return true;
}

function codeAt(text: string, index: number): number {
  return index < text.length ? (CODES[text.charCodeAt(index) & 0xff] as number) : 0;
}
