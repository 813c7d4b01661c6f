import type { ProgramArguments } from '../../lib/shell/options.ts';
import type { SimpleCommand } from '../../lib/shell/syntax.ts';
import { programName } from '../../lib/shell/words.ts';
import type { CommandRule } from '../policy/policy.ts';
import { riskiest } from '../policy/risk.ts';
import { matchesAny } from '../policy/wildcard.ts';
import { UNKNOWN } from './expand.ts';

export interface RuleQuery {
  readonly command: SimpleCommand;
  readonly args: ProgramArguments;
  /** Whether it removes something, and nothing but disposable paths. */
  removesOnlyDisposable(): boolean;
}

/** The matching rule with the highest class, so that the order of rules never hides one. */
export function findRule(rules: readonly CommandRule[], query: RuleQuery): CommandRule | undefined {
  const program = programName(query.command);
  const leadingWords = [program, ...query.args.operands.map(({ text }) => text)];
  const [first, ...others] = rules.filter(
    (rule) => rule.commands.some((pattern) => startsLike(leadingWords, pattern)) && conditionsHold(rule, query),
  );
  return first && riskiest(first, others);
}

function startsLike(words: readonly string[], pattern: string): boolean {
  if (!mayName(pattern, words[0] ?? '')) return false;
  return pattern.split(' ').every((choices, index) => {
    const word = words[index];
    if (word === undefined) return false;
    if (index === 0) return matchesAny(word, choices.toLowerCase().split('|'));
    // A subcommand that cannot be read may be any of them.
    return (index === 1 && word === UNKNOWN) || matchesAny(word, choices.split('|'));
  });
}

/** A cheap check first, since nearly every pattern is about another program. */
function mayName(pattern: string, program: string): boolean {
  return pattern.includes('*') || pattern.toLowerCase().includes(program);
}

function conditionsHold(rule: CommandRule, { command, args, removesOnlyDisposable }: RuleQuery): boolean {
  const options = args.options.flatMap(({ name, value }) => (value ? [name, `${name}=${value.text}`] : [name]));
  const operands = args.operands.map(({ text }) => text);
  const has = (patterns: string, words: readonly string[]): boolean =>
    words.some((word) => matchesAny(word, patterns.split(' ')));

  if (rule.with && !has(rule.with, [...options, ...command.words.slice(1).map(({ text }) => text)])) return false;
  // Not the raw words: an option's value, or a file after `--`, must not pass for `--dry-run`.
  if (rule.without && has(rule.without, options)) return false;
  const spared = rule.unless_operands?.split(' ');
  if (spared && operands.length > 0 && operands.every((operand) => matchesAny(operand, spared))) return false;
  return !(rule.unless_disposable && removesOnlyDisposable());
}
