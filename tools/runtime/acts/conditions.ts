import path from 'node:path';
import { fedText } from '../../lib/shell/unwrap.ts';
import type { WrittenFile } from '../../lib/shell/written-files.ts';
import { statsOf } from '../policy/paths.ts';
import type { Places } from '../policy/places.ts';
import type { CommandRule, Policy } from '../policy/policy.ts';
import { matchesAny, matchesList } from '../policy/wildcard.ts';
import { UNKNOWN } from './expand.ts';
import { losesNoWork, reachesFolder } from './losses.ts';
import { locate } from './path-acts.ts';
import { startsLike } from './patterns.ts';
import type { ProgramCall } from './program-call.ts';

const DRY_RUN = /^-(?:-?dry-?run|-dry|ddryrun|-?what-?if|-simulate|-pretend|-noop|-help)(?:=(?:true|client|server))?$/i;
const ONLY_INFORMS = /^(?:-h|-v|-V|--version|version|help)$/;
/** Text in single quotes, which is data in SQL, and comments. */
const NOT_A_STATEMENT = /'[^'\n]{0,2000}'|--\s.*/g;
const MAX_VERBS = 4;

export interface RuleQuery {
  readonly call: ProgramCall;
  readonly written: readonly WrittenFile[];
  readonly policy: Policy;
  readonly places: Places;
}

/** What a rule asks of a command beside its name. What is on the disk is looked at last. */
export function conditionsHold(rule: CommandRule, query: RuleQuery): boolean {
  return lineFits(rule, query.call) && wordsFit(rule, query.call) && filesFit(rule, query);
}

function lineFits(
  { this_machine_only, after, fed_by }: CommandRule,
  { elsewhere, earlier, args }: ProgramCall,
): boolean {
  const isAmong = (commands: ProgramCall['earlier'], patterns: readonly string[]): boolean =>
    commands.some((words) => patterns.some((pattern) => startsLike(words, pattern)));
  if (this_machine_only && elsewhere) return false;
  if (after && !isAmong(earlier.slice(-1), after)) return false;
  if (!fed_by) return true;
  const takesOperands = args.operands.length === 0 || args.operands.some(({ text }) => text.includes(UNKNOWN));
  return takesOperands && isAmong(earlier, fed_by);
}

function wordsFit(rule: CommandRule, call: ProgramCall): boolean {
  const { command, args } = call;
  const options = optionsOf(call);
  const words = command.words.slice(1).map(({ text }) => text);
  const operands = args.operands.map(({ text }) => text);
  const settings = command.assignments.map(({ name, value }) => `${name}=${value.text}`);

  if (rule.with && !has(rule.with, [...options, ...words, ...settings, ...call.variables])) return false;
  if (rule.without && has(rule.without, options)) return false;
  if (rule.unless_word && has(rule.unless_word, [...operands, ...settings])) return false;
  if (rule.unless_dry_run && isDryRun(options, words)) return false;
  const { statements, unless_operands: spared } = rule;
  if (spared && operands.length > 0 && operands.every((operand) => has(spared, [operand]))) return false;
  return !statements || statementsOf(call).some((statement) => matchesList(statement, statements));
}

function filesFit(rule: CommandRule, { call, written, policy, places }: RuleQuery): boolean {
  if (rule.verbs && !has(rule.verbs, verbsOf(call))) return false;
  if (rule.on === 'wildcards' && !written.some((file) => path.basename(file.path.text).startsWith('*'))) return false;
  if (rule.on === 'folders' && !reachesFolder(call, written)) return false;
  return !(rule.unless_disposable && losesNoWork(call, written, policy, places));
}

function has(patterns: string, among: readonly string[]): boolean {
  const choices = patterns.split(' ');
  return among.some((word) => matchesAny(word, choices));
}

/** Only the real options, so that an option's value, or a file after `--`, cannot pass for `--dry-run`. */
function optionsOf({ command, args }: ProgramCall): string[] {
  const data = new Set([...args.operands, ...args.options.map(({ value }) => value)]);
  // Each is also kept unsplit, for programs whose long options have one dash, as in `terraform apply -destroy`.
  const whole = command.words.filter((word) => word.text.startsWith('-') && !data.has(word));
  return [
    ...args.options.flatMap(({ name, value }) => (value ? [name, `${name}=${value.text}`] : [name])),
    ...whole.map(({ text }) => text),
  ];
}

/** The words before the first option of a program that the policy does not describe, but for the names of files. */
function verbsOf({ command, args, scope, wraps }: ProgramCall): string[] {
  if (args.kind !== undefined || wraps) return [];
  const words = command.words.slice(1, 1 + MAX_VERBS).map(({ text }) => text);
  const firstOption = words.findIndex((word) => word.startsWith('-'));
  return words
    .slice(0, firstOption < 0 ? undefined : firstOption)
    .filter((word) => /^[\w:-]+$/.test(word) && !statsOf(locate(word, scope)));
}

function isDryRun(options: readonly string[], words: readonly string[]): boolean {
  const isSwitchedOff = words.some((word) => /^--dry-?run=(?!true|client|server)/.test(word));
  return (!isSwitchedOff && options.some((option) => DRY_RUN.test(option))) || ONLY_INFORMS.test(words.join(' '));
}

/** What it is given as arguments and as input, in lower case and with single spaces. */
function statementsOf({ command, piped }: ProgramCall): string[] {
  const args = command.words.slice(1).map(({ text }) => text.replace(/^--?[\w-]+=/, ''));
  return [...args, fedText(command.redirects)?.text ?? piped ?? '']
    .flatMap((text) => text.replace(NOT_A_STATEMENT, ' ').split(';'))
    .map((statement) => statement.trim().replace(/\s+/g, ' ').toLowerCase());
}
