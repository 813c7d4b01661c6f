// Patterns for a program and its first operands, such as `git stash drop|clear`.
import type { CommandRule } from '../policy/policy.ts';
import { matchesAny, matchesList } from '../policy/wildcard.ts';
import { UNKNOWN } from './expand.ts';

const ANY_OPERANDS = '**';
const WILD_PROGRAM = /^[^ ]*\*/;

interface Entry {
  readonly rule: CommandRule;
  /** Every word of its patterns, each between bars. */
  readonly words: string;
  /** The names of its programs that have a `*`. */
  readonly wild: readonly string[];
}

/** The hook waits for every look-up, and nearly every rule is about another program. */
const indexes = new WeakMap<readonly CommandRule[], readonly Entry[]>();

/** The rules that may name this program. */
export function rulesAbout(program: string, rules: readonly CommandRule[]): CommandRule[] {
  const index = indexes.get(rules) ?? rules.map(entryOf);
  indexes.set(rules, index);
  const word = `|${program}|`;
  return index
    .filter(({ words, wild }) => words.includes(word) || (wild.length > 0 && matchesAny(program, wild)))
    .map(({ rule }) => rule);
}

export function startsLike(words: readonly string[], pattern: string): boolean {
  const program = words[0] ?? '';
  const programs = programsOf(pattern);
  if (!programs.includes('*') && !programs.includes(program)) return false;
  if (!matchesList(program, programs.split('|'))) return false;
  const wanted = pattern.split(' ').slice(1);
  let next = 1;
  for (const [index, choices] of wanted.entries()) {
    if (choices === ANY_OPERANDS) continue;
    // A subcommand that cannot be read may be any of them.
    const fits = (word: string): boolean => (index === 0 && word === UNKNOWN) || matchesList(word, choices.split('|'));
    const found = words.slice(next, wanted[index - 1] === ANY_OPERANDS ? undefined : next + 1).findIndex(fits);
    if (found < 0) return false;
    next += found + 1;
  }
  return true;
}

function entryOf(rule: CommandRule): Entry {
  const words = `|${rule.commands.join('|').replaceAll(' ', '|')}|`.toLowerCase();
  const wild = rule.commands
    .filter((pattern) => WILD_PROGRAM.test(pattern))
    .flatMap((pattern) => programsOf(pattern).split('|'))
    .filter((name) => name.includes('*') && !name.startsWith('!'));
  return { rule, words, wild };
}

function programsOf(pattern: string): string {
  const end = pattern.indexOf(' ');
  return (end < 0 ? pattern : pattern.slice(0, end)).toLowerCase();
}
