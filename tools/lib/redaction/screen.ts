// Nearly all text holds no secret. One cheap pass finds the few places where a rule could match at all, so that no
// rule scans the text itself.
import type { Rule } from './rule.ts';

/** The characters that clues are told apart by, in five bits: 0 stands for every other one. */
const ALPHABET = ['', ...'abcdefghijklmnopqrstuvwxyz', '-_', '$', '.', ':/', '0123456789'];
/** A clue is looked up by its first three characters. */
const OPENING_LENGTH = 3;
const SLOTS = 1 << (5 * OPENING_LENGTH);
/** So many of the following ones are checked too, if it has them. */
const SEQUEL_LENGTH = 4;
const ANY_CODE = -1;
const PIECE_LENGTH = 1 << 14;

const CODES = new Uint8Array(256);
for (const [code, characters] of ALPHABET.entries()) {
  for (const character of characters + characters.toUpperCase()) CODES[character.charCodeAt(0)] = code;
}

/** Names each rule that is worth trying, and where, from the start of the text to its end. */
export type Screen = (text: string, tryRule: (rule: Rule, at: number) => void) => void;

/** Clues that open alike are one group. Groups are numbered from 1. */
interface Groups {
  readonly bySlot: Uint16Array;
  /** For each group and each place after the opening, a bit for every code that one of its clues has there. */
  readonly sequels: Int32Array;
  readonly clues: readonly (readonly Clue[])[];
}

interface Clue {
  readonly word: string;
  readonly rule: Rule;
}

export function screenFor(rules: readonly Rule[]): Screen {
  const groups = groupClues(rules);
  // Reading bytes is several times faster than `charCodeAt`. Latin-1 keeps each character's low byte, which can only
  // add suspects.
  const piece = Buffer.alloc(PIECE_LENGTH + OPENING_LENGTH + SEQUEL_LENGTH);
  const hits = new Uint32Array(PIECE_LENGTH);
  return (text, tryRule) => {
    for (let start = 0; start < text.length; start += PIECE_LENGTH) {
      const written = piece.write(start === 0 ? text : text.slice(start, start + piece.length), 'latin1');
      const size = Math.min(written, PIECE_LENGTH + OPENING_LENGTH - 1);
      const count = findClues(piece, size, groups.bySlot, groups.sequels, hits);
      for (let index = 0; index < count; index++) {
        const hit = hits[index] as number;
        const at = start + (hit >>> 16);
        groups.clues[hit & 0xffff]?.forEach(({ word, rule }) => {
          if (goesOnAs(word, text, at)) tryRule(rule, at);
        });
      }
    }
  };
}

/** Notes each hit's place and group, in 16 bits each. It calls nothing, so the engine compiles it early and quickly. */
function findClues(piece: Buffer, size: number, bySlot: Uint16Array, sequels: Int32Array, hits: Uint32Array): number {
  const codes = CODES;
  let count = 0;
  let slot = 0;
  for (let index = 0; index < size; index++) {
    slot = ((slot << 5) | (codes[piece[index] as number] as number)) & (SLOTS - 1);
    const group = bySlot[slot] as number;
    if (group === 0 || index < OPENING_LENGTH - 1) continue;
    let fits = 1;
    for (let next = 0; next < SEQUEL_LENGTH; next++) {
      fits &=
        (sequels[group * SEQUEL_LENGTH + next] as number) >>> (codes[piece[index + 1 + next] as number] as number);
    }
    hits[count] = ((index + 1 - OPENING_LENGTH) << 16) | group;
    count += fits;
  }
  return count;
}

function groupClues(rules: readonly Rule[]): Groups {
  const bySlot = new Uint16Array(SLOTS);
  const sequels = new Int32Array(rules.reduce((sum, { clues }) => sum + clues.length, 1) * SEQUEL_LENGTH);
  const cluesOfGroup: Clue[][] = [[]];
  for (const rule of rules) {
    for (const clue of rule.clues) {
      const slot = (codeAt(clue, 0) << 10) | (codeAt(clue, 1) << 5) | codeAt(clue, 2);
      const group = bySlot[slot] || cluesOfGroup.push([]) - 1;
      bySlot[slot] = group;
      cluesOfGroup[group]?.push({ word: clue, rule });
      for (let next = 0; next < SEQUEL_LENGTH; next++) {
        const index = OPENING_LENGTH + next;
        const place = group * SEQUEL_LENGTH + next;
        sequels[place] = (sequels[place] ?? 0) | (index < clue.length ? 1 << codeAt(clue, index) : ANY_CODE);
      }
    }
  }
  return { bySlot, sequels, clues: cluesOfGroup };
}

function goesOnAs(word: string, text: string, at: number): boolean {
  for (let index = OPENING_LENGTH; index < word.length; index++) {
    if (codeAt(word, index) !== codeAt(text, at + index)) return false;
  }
  return true;
}

function codeAt(text: string, index: number): number {
  return CODES[text.charCodeAt(index) & 0xff] as number;
}
