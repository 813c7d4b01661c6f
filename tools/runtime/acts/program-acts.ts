import path from 'node:path';
import type { Inner } from '../../lib/shell/inner.ts';
import type { Redirect, SimpleCommand, Word } from '../../lib/shell/syntax.ts';
import { literalWord } from '../../lib/shell/words.ts';
import { filesWrittenBy } from '../../lib/shell/written-files.ts';
import { oneLine } from '../../lib/text/printable.ts';
import { commandLine } from '../../lib/text/wording.ts';
import { statsOf } from '../policy/paths.ts';
import type { Places } from '../policy/places.ts';
import type { CommandRule, Policy } from '../policy/policy.ts';
import { READS, WRITES } from '../policy/risk.ts';
import { matchesAny } from '../policy/wildcard.ts';
import type { Access, Act, Subject } from './act.ts';
import type { SortedArguments } from './arguments.ts';
import { disposableNameSought } from './data-flow.ts';
import { type Scope, UNKNOWN } from './expand.ts';
import { actsOnWord, actsOnWrittenFile, locate } from './path-acts.ts';
import { findRule } from './rules.ts';

const MAX_QUOTED_LENGTH = 120;

export interface ProgramCall {
  /** Expanded. */
  readonly command: SimpleCommand;
  readonly args: SortedArguments;
  readonly scope: Scope;
  readonly subjects: readonly Subject[];
  /** Given where it only starts other commands on this machine, which are judged on their own. */
  readonly wraps: readonly Inner[] | undefined;
  /** In a container or on another machine. */
  readonly elsewhere: boolean | undefined;
}

/** What one program does, by the policy's rules and by the paths among its arguments. */
export function actsOfProgram(call: ProgramCall, policy: Policy, places: Places): Act[] {
  const { command, args, subjects, wraps } = call;
  const scope = { ...call.scope };
  for (const folder of args.folders) scope.cwd = locate(folder.text, scope);
  const on = (words: readonly Word[], access: Access): Act[] =>
    words.flatMap((word) => actsOnWord(word, access, scope, subjects));

  const written = filesWrittenBy({ ...args.command, redirects: command.redirects.filter(feedsText) });
  const writes = written.flatMap((file) => actsOnWrittenFile(file, scope, subjects));
  const removesOnlyDisposable = (): boolean =>
    disposableNameSought(command, policy) !== undefined ||
    (call.elsewhere
      ? written.every((file) => hasDisposableName(file.path, policy))
      : written.every((file) => isCertain(file.path, scope)) && losesNoFolderOfWork(writes, places));
  const rule = findRule(policy.command_rules, { command, args, removesOnlyDisposable });
  const risk = riskOf(call, rule);
  const description = `${quoted(command)}${rule?.reason ? ` ${rule.reason}, so it` : ''}`;

  const namesItsFiles = args.kind === 'text' || args.reads.length > 0 || written.length > 0 || wraps !== undefined;
  const mentions = wraps?.flatMap(({ loads }) => loads ?? []) ?? args.mentions;
  const outward = mentions.filter((word) => leavesTheFolder(word, scope));
  const script = args.kind === 'code' ? args.operands[0] : undefined;
  const mayWrite = (word: Word): boolean => args.kind !== 'names' && risk !== READS && word !== script;
  return [
    { type: 'command', risk, description, subjects },
    ...writes,
    ...on(args.outputs, 'write'),
    ...on(args.reads, 'read'),
    ...on(command.words.slice(0, 1).filter(namesAFolder), 'mention'),
    ...mentions.flatMap((word) =>
      on([word], 'mention').map((act) => (mayWrite(word) ? { ...act, risk: WRITES } : act)),
    ),
    ...on(outward, 'read').filter((act) => act.type === 'path' && places.classify(act.path) === 'personal_data'),
    ...on(namesItsFiles ? [] : [literalWord('.')], risk === READS ? 'read' : 'write'),
  ];
}

/** The command as a reason shows it. */
export function quoted({ words }: SimpleCommand): string {
  const shown = words.map(({ text }) => text.replaceAll(UNKNOWN, '...'));
  const line = oneLine(commandLine(shown, 'linux'));
  return `\`${line.length > MAX_QUOTED_LENGTH ? leadingWords(line) : line}\``;
}

function riskOf({ command, wraps }: ProgramCall, rule: CommandRule | undefined): string {
  const onlyWraps = wraps?.every(({ mayBeTask }) => !mayBeTask);
  const risk = rule?.risk ?? (onlyWraps ? READS : WRITES);
  const [program] = command.words;
  // A script of the project's, such as `./test`, is not the harmless program of the same name.
  const isLocalScript = program !== undefined && namesAFolder(program) && !path.isAbsolute(program.text);
  return risk === READS && isLocalScript ? WRITES : risk;
}

/** Single files may go along, as in `rm -r node_modules package-lock.json`: plain `rm` would remove them too. */
function losesNoFolderOfWork(writes: readonly Act[], places: Places): boolean {
  const paths = writes.flatMap((act) => (act.type === 'path' ? [act.path] : []));
  const others = paths.filter((file) => !places.isDisposable(file));
  return others.length < paths.length && others.every((file) => statsOf(file)?.isFile());
}

/** For a path that cannot be looked at. */
function hasDisposableName({ text }: Word, policy: Policy): boolean {
  const segments = path.posix.normalize(text).split('/');
  return segments.some((segment) => matchesAny(segment, policy.disposable_folders));
}

/** After a `cd` that fails, `rm -r *` empties the folder that the shell was in before. */
function isCertain({ text }: Word, scope: Scope): boolean {
  return !locate(text, scope).includes(UNKNOWN) && (path.isAbsolute(text) || statsOf(scope.cwd) !== undefined);
}

/** Cut between words only: half a secret would no longer be recognised and redacted. */
function leadingWords(line: string): string {
  return `${line.slice(0, Math.max(0, line.lastIndexOf(' ', MAX_QUOTED_LENGTH)))} ...`;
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
