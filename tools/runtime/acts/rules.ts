import { programName } from '../../lib/shell/words.ts';
import type { CommandRule } from '../policy/policy.ts';
import { riskiest } from '../policy/risk.ts';
import { conditionsHold, type RuleQuery } from './conditions.ts';
import { rulesAbout, startsLike } from './patterns.ts';

/** Whether a rule is to be tried, given those of its patterns that name the command. */
type RuleFilter = (rule: CommandRule, patterns: readonly string[]) => boolean;

/** The matching rule with the highest class, so that the order of rules never hides one. */
export function findRule(query: RuleQuery, counts: RuleFilter = () => true): CommandRule | undefined {
  const { command, args } = query.call;
  const operands = args.operands.map(({ text }) => text);
  // In PowerShell, a rule may know the command by its alias.
  const names = new Set([programName(command), command.writtenName?.text.toLowerCase() ?? programName(command)]);
  const [first, ...others] = [...names].flatMap((name) => {
    const words = [name, ...operands];
    return rulesAbout(name, query.policy.command_rules).filter((rule) => {
      const patterns = rule.commands.filter((pattern) => startsLike(words, pattern));
      return patterns.length > 0 && counts(rule, patterns) && conditionsHold(rule, query);
    });
  });
  return first && riskiest(first, others);
}
