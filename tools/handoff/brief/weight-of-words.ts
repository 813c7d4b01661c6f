import { ruleStrength } from '../digest/rules.ts';
import type { UserWords } from '../payload.ts';
import { choiceIn } from '../prose/choice.ts';

/** A longer message with "not" in it is mostly a pasted log or review. */
const MAX_RULE_LENGTH = 600;
const STANDING_RULE =
  /\b(?:always|from now on|going forward|in future|every time|standing \w+|as a rule|remember (?:to|that))\b/i;

/** How much it matters that words which are no longer the work in hand stay in the brief. */
export function weightOf({ kind, text, asked }: UserWords): 'rules' | 'decisions' | 'others' {
  if (kind === 'shell-command') return 'others';
  const own = kind === 'answer' ? choiceIn(text) : text;
  const strength = STANDING_RULE.test(own) ? 2 : ruleStrength(own);
  const isShort = own.length <= MAX_RULE_LENGTH;
  if (strength === 2 && isShort) return 'rules';
  const isAnAnswer = kind === 'answer' || asked !== undefined;
  return isAnAnswer || strength === 2 || (strength === 1 && isShort) ? 'decisions' : 'others';
}
