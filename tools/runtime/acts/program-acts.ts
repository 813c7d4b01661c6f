import path from 'node:path';
import { hasOption } from '../../lib/shell/options.ts';
import type { Redirect, SimpleCommand, Word } from '../../lib/shell/syntax.ts';
import { literalWord, programName } from '../../lib/shell/words.ts';
import { filesWrittenBy, type WrittenFile } from '../../lib/shell/written-files.ts';
import { oneLine } from '../../lib/text/printable.ts';
import { commandLine } from '../../lib/text/wording.ts';
import { statsOf } from '../policy/paths.ts';
import type { Places } from '../policy/places.ts';
import type { CommandRule, Policy } from '../policy/policy.ts';
import { READS, rankOf, WRITES } from '../policy/risk.ts';
import type { Access, Act } from './act.ts';
import { sortArguments } from './arguments.ts';
import type { RuleQuery } from './conditions.ts';
import { type Scope, UNKNOWN } from './expand.ts';
import { launchedBy } from './launched.ts';
import { actsOnMount } from './mounts.ts';
import { filesWrittenByKit } from './own-commands.ts';
import { actsOnLostSecret, actsOnWord, actsOnWrittenFile, locate } from './path-acts.ts';
import type { ProgramCall } from './program-call.ts';
import { findRule } from './rules.ts';

const MAX_QUOTED_LENGTH = 120;
const SHOWS_SECRETS = 'R2';
const OVERWRITERS = ['tee', 'truncate', 'set-content', 'out-file', 'clear-content'];

/** What one program does, by the policy's rules and by the paths among its arguments. */
export function actsOfProgram(call: ProgramCall, policy: Policy, places: Places): Act[] {
  const { command, args, subjects, wraps } = call;
  const query = queryOf(call, policy, places);
  const { scope } = query.call;
  const on = (words: readonly Word[], access: Access): Act[] =>
    words.flatMap((word) => actsOnWord(word, access, scope, subjects));

  const rule = findRule(query);
  const risk = riskOf(call, rule);
  const itself = commandAct(call, risk, rule?.reason);
  if (call.elsewhere) {
    const showsSecrets = args.kind !== 'listed' && args.reads.some(({ text }) => places.isSecret(text));
    return showsSecrets ? [itself, commandAct(call, SHOWS_SECRETS, 'reads a file of secrets')] : [itself];
  }

  const { written } = query;
  const namesItsFiles = args.kind === 'text' || args.reads.length > 0 || written.length > 0 || wraps !== undefined;
  const mentions = wraps?.flatMap(({ loads }) => loads ?? []) ?? args.mentions;
  const outward = mentions.filter((word) => leavesTheFolder(word, scope));
  const script = args.kind === 'code' ? args.operands[0] : undefined;
  const mayWrite = (word: Word): boolean => args.kind !== 'names' && risk !== READS && word !== script;
  const sources = args.reads.filter((word) => !written.some((file) => file.sources && file.path === word));
  const isUnknown = args.kind === undefined && !namesItsFiles;
  const opened = isUnknown ? lastOperand(command, scope) : args.opened;
  const looking = args.kind === 'listed' ? 'list' : 'read';
  // A secret counts as read even where a wildcard or inline code only leads to it.
  const readIfSecret = (act: Act): Act =>
    act.type === 'path' && places.isSecret(act.path) ? { ...act, access: looking } : act;
  return [
    itself,
    ...written.flatMap((file) => actsOnWrittenFile(file, scope, subjects)),
    ...written
      .filter((file) => overwrites(call, file))
      .flatMap(({ path }) => actsOnLostSecret(path, scope, places, subjects)),
    ...on(args.outputs, 'write'),
    ...[...on(sources, looking), ...on(opened, 'mention')].map(readIfSecret),
    ...args.mounts.flatMap((mount) => actsOnMount(mount, scope, places, subjects)),
    ...on(command.words.slice(0, 1).filter(namesAFolder), 'mention'),
    ...mentions.flatMap((word) =>
      on([word], 'mention').map((act) => (mayWrite(word) ? { ...act, risk: WRITES } : act)),
    ),
    ...on(outward, 'read').filter((act) => act.type === 'path' && places.classify(act.path) === 'personal_data'),
    ...on(namesItsFiles ? [] : [literalWord('.')], risk === READS ? looking : 'write'),
  ];
}

/** What the rules say of the commands that its arguments may spell. Their paths are judged as its own arguments. */
export function actsOfLaunched(call: ProgramCall, policy: Policy, places: Places): Act[] {
  return launchedBy(call.command, call.args).flatMap(({ command, isLikely }) => {
    const counts = (rule: CommandRule, patterns: readonly string[]): boolean => {
      // The verbs of an unknown program have been looked at already, with its name.
      if (rankOf(rule.risk) <= rankOf(WRITES) || (rule.verbs && !call.args.launches)) return false;
      const asksForMoreThanName = !!rule.with || !!rule.statements || patterns.some((pattern) => pattern.includes(' '));
      return isLikely || asksForMoreThanName;
    };
    const rule = findRule(queryOf({ ...call, command, args: sortArguments(command, policy) }, policy, places), counts);
    return rule ? [commandAct(call, rule.risk, rule.reason)] : [];
  });
}

/** The command as a reason shows it. */
export function quoted({ words }: SimpleCommand): string {
  const shown = words.map(({ text }) => text.replaceAll(UNKNOWN, '...'));
  const line = oneLine(commandLine(shown, 'linux'));
  return `\`${line.length > MAX_QUOTED_LENGTH ? leadingWords(line) : line}\``;
}

function queryOf(call: ProgramCall, policy: Policy, places: Places): RuleQuery {
  const { command, args } = call;
  const scope = { ...call.scope };
  for (const folder of args.folders) scope.cwd = locate(folder.text, scope);
  const byProgram = filesWrittenBy({ ...args.command, redirects: command.redirects.filter(feedsText) });
  const written = [...byProgram, ...filesWrittenByKit(command)];
  return { call: { ...call, scope }, written, policy, places };
}

function commandAct({ command, subjects }: ProgramCall, risk: string, reason: string | undefined): Act {
  return { type: 'command', risk, description: `${quoted(command)}${reason ? ` ${reason}, so it` : ''}`, subjects };
}

function riskOf({ command, wraps }: ProgramCall, rule: CommandRule | undefined): string {
  const onlyWraps = wraps?.every(({ mayBeTask }) => !mayBeTask);
  const risk = rule?.risk ?? (onlyWraps ? READS : WRITES);
  const [program] = command.words;
  // A script of the project's, such as `./test`, is not the harmless program of the same name.
  const isLocalScript = program !== undefined && namesAFolder(program) && !path.isAbsolute(program.text);
  return risk === READS && isLocalScript ? WRITES : risk;
}

/** Cut between words only: half a secret would no longer be recognised and redacted. */
function leadingWords(line: string): string {
  return `${line.slice(0, Math.max(0, line.lastIndexOf(' ', MAX_QUOTED_LENGTH)))} ...`;
}

/** The file that a program probably shows. After an option, as in `--env-file .env`, a file is only loaded. */
function lastOperand({ words }: SimpleCommand, scope: Scope): Word[] {
  const [before, last] = words.slice(-2);
  return last && !before?.text.startsWith('-') && statsOf(locate(last.text, scope)) ? [last] : [];
}

function overwrites({ command, args }: ProgramCall, { sources }: WrittenFile): boolean {
  if (sources) return !hasOption(args, '-n --no-clobber --update');
  return OVERWRITERS.includes(programName(command)) && !hasOption(args, '-a --append -Append');
}

function feedsText({ operator }: Redirect): boolean {
  return operator.startsWith('<<');
}

function namesAFolder({ text }: Word): boolean {
  return text.includes('/');
}

/** Text such as a route, `/api/users`, or a link's relative target looks like a path too, but leads nowhere. */
function leavesTheFolder({ text }: Word, scope: Scope): boolean {
  const located = locate(text, scope);
  if (text.startsWith('..')) return statsOf(located) !== undefined;
  return (path.isAbsolute(text) || text.startsWith('~')) && statsOf(path.dirname(located)) !== undefined;
}
