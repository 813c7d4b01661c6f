// Which of the user's words go last when not all of them fit. Nothing is reworded: this only sets the order of cuts.

import { once } from '../../lib/laziness/once.ts';
import { keepStart, sizeOf } from '../../lib/text/budget.ts';
import { withCommas } from '../../lib/text/wording.ts';
import type { Shorten } from '../prose/excerpt.ts';
import { closingOf, eachSentenceOf, openingOf } from '../prose/sentences.ts';

const FORBIDS = [
  // "I don't know" and "when I stop the server" forbid nothing.
  String.raw`\b(?:do\s+not|don['’]?t)\b(?<!\b(?:i|they) do\s*n['’o]?t(?= (?:know|see|get|understand|think|remember|have|work)))`,
  String.raw`\b(?<!\b(?:i|to|the|they) )(?:stop|quit|skip|refrain)\b|\byou (?:can['’]?t|cannot|are not to)\b|\b(?:nobody|no one) (?:may|should|must)\b`,
  String.raw`\b(?:never|must\s*n['’o]?t|should\s*n['’o]?t|may not|avoid|forbid\w*|prohibit\w*|off[- ]limits|out of scope|not allowed|no (?:more|new|longer|changes)|under no|at no point|hands off|stay (?:away|out|on)|staying on|stick (?:to|with)|only (?:ever|use|touch|change|edit|write))\b`,
  String.raw`\b(?:leave|keep|stays?|remains?)\b[^\n]{0,80}\b(?:alone|be$|be\.|as[- ]is|as (?:it is|they are)|unchanged|untouched|intact|frozen|the same)(?!\w)`,
  String.raw`^[^\w\n]{0,8}(?:no|nope|wrong|wait|actually|correction|careful|sorry|oops)\b|(?:,| and) not\b|\b(?:instead|rather than|undo|revert|put (?:it|that|them) back|i (?:said|meant?|told you|misspoke)|not what i|(?:a|my) mistake|you (?:got|have) [^.\n]{1,40} wrong|that['’]?s (?:not|wrong)|that is (?:not|wrong))\b`,
  String.raw`\b(?:nicht|niemals|keine?n?|jamais|nunca|não|no (?:toques|cambies|uses|modifiques)|ne \S+ pas|n['’]\S+ pas)\b`,
  '不要|不能|不准|不得|不可|不许|不許|禁止|[别別][改动動用碰]|請勿|请勿|ないで|ではなく|してはいけ|지 ?마|нельзя|никогда|(?:^|\\s)не ',
];
const CONSTRAINS = String.raw`\b(?:must|always|only|without|keep|make sure|ensure|remember|important|require\w*|prefer|rule|from now on|can['’]?t|cannot|(?<!(?:does|did|could) )not|no|at (?:most|least))\b|必須|必须|一定|必ず`;

const FORBIDDING = new RegExp(FORBIDS.join('|'), 'im');
const CONSTRAINING = new RegExp(CONSTRAINS, 'i');
const MAX_RULE_BYTES = 600;
/** Far more sentences than can be kept. It bounds the memory. */
const MAX_REMEMBERED = 100_000;
/** The most that the rules may take of the room, and what the start takes of the rest. */
const SHARE_OF_RULES = 0.7;
const SHARE_OF_START = 0.6;

/** 2 for words that forbid or correct, 1 for words that may set a condition, else 0. */
export function ruleStrength(text: string): 0 | 1 | 2 {
  if (FORBIDDING.test(text)) return 2;
  return CONSTRAINING.test(text) ? 1 : 0;
}

/** A long message cut to its start, its end and the rules in between, each word for word. Every gap is counted. */
export function condense(text: string, maxBytes: number): string {
  return shortenWords(text)(maxBytes);
}

export const shortenWords: Shorten = (text) => {
  const rules = once(() => rulesIn(text));
  return (maxBytes) => (sizeOf(text) <= maxBytes ? text : cutAroundRules(text, rules(), maxBytes));
};

function cutAroundRules(text: string, allRules: readonly Rule[], maxBytes: number): string {
  const gapBytes = sizeOf(gap(text));
  if (maxBytes <= gapBytes) return keepStart(text, maxBytes).text;
  const rules = thoseThatFit(allRules, (maxBytes - gapBytes) * SHARE_OF_RULES, gapBytes);
  const ruleBytes = rules.reduce((sum, [from, to]) => sum + sizeOf(text.slice(from, to)) + gapBytes, 0);
  const room = maxBytes - gapBytes - ruleBytes;
  const opening = openingOf(text, room * SHARE_OF_START);
  const start: Span = [0, opening.length];
  const end: Span = [text.length - closingOf(text, room - sizeOf(opening)).length, text.length];
  let condensed = '';
  let copiedTo = 0;
  for (const [from, to] of [start, ...rules, end].sort(([one], [other]) => one - other)) {
    const skipped = text.slice(copiedTo, Math.max(from, copiedTo));
    condensed += sizeOf(skipped) > gapBytes ? gap(skipped) : skipped;
    condensed += text.slice(Math.max(from, copiedTo), Math.max(to, copiedTo));
    copiedTo = Math.max(to, copiedTo);
  }
  return condensed;
}

type Span = readonly [from: number, to: number];

interface Rule {
  readonly span: Span;
  readonly strength: number;
  readonly bytes: number;
}

function gap(skipped: string): string {
  return ` […${withCommas(sizeOf(skipped))} bytes cut…] `;
}

/** The strongest first, and each wording once: a pasted log may say "stop" on every line. */
function rulesIn(text: string): Rule[] {
  const found = new Map<string, Rule>();
  const seen = new Set<string>();
  let offset = 0;
  for (const sentence of eachSentenceOf(text)) {
    const from = offset;
    offset += sentence.length;
    if (seen.has(sentence)) continue;
    if (seen.size < MAX_REMEMBERED) seen.add(sentence);
    const bytes = sizeOf(sentence);
    // "The page must:" is no rule without the list that follows it.
    const strength = bytes <= MAX_RULE_BYTES && !sentence.trimEnd().endsWith(':') ? ruleStrength(sentence) : 0;
    const wording = strength > 0 ? sentence.replace(/[\d\s]+/g, '') : '';
    if (strength > 0 && found.size < MAX_REMEMBERED && !found.has(wording))
      found.set(wording, { span: [from, offset], strength, bytes });
  }
  return [...found.values()].sort((one, other) => other.strength - one.strength);
}

function thoseThatFit(rules: readonly Rule[], maxBytes: number, gapBytes: number): Span[] {
  const spans: Span[] = [];
  let used = 0;
  for (const { span, bytes } of rules) {
    const cost = bytes + gapBytes;
    if (used + cost > maxBytes) continue;
    used += cost;
    spans.push(span);
  }
  return spans;
}
