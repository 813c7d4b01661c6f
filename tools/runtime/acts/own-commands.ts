// What a command may ask of Handoff Kit itself. This is code, not policy, so that no policy file can leave it out.
import { hasOption, optionValues, splitArguments } from '../../lib/shell/options.ts';
import type { SimpleCommand, Word } from '../../lib/shell/syntax.ts';
import { fedText } from '../../lib/shell/unwrap.ts';
import { commandOf, literalWord, programName } from '../../lib/shell/words.ts';
import type { WrittenFile } from '../../lib/shell/written-file.ts';
import { UNKNOWN } from './expand.ts';

type OwnProgram = 'handoff' | 'runtime' | 'review' | 'installer';

/** By the name of the executable, or of its script. */
const OWN_PROGRAMS: ReadonlyMap<string, OwnProgram> = new Map([
  ['handoff', 'handoff'],
  ['handoff.cjs', 'handoff'],
  ['handoff.ts', 'handoff'],
  ['handoff-runtime', 'runtime'],
  ['runtime-engine.cjs', 'runtime'],
  ['runtime-engine.ts', 'runtime'],
  ['handoff-review', 'review'],
  ['review.cjs', 'review'],
  ['handoff-kit', 'installer'],
  ['install.cjs', 'installer'],
]);
const AUTHORIZE_IN_CODE = /(?:handoff(?:\.\w+)?\W{1,8}runtime|runtime-engine(?:\.\w+)?)\W{1,8}authorize\b/;
const LAUNCHERS = ['node', 'nodejs', 'tsx', 'bun', 'deno', 'pnpm', 'yarn'];
const PACKAGE_MANAGERS = ['npm', 'pnpm', 'yarn', 'bun'];
const UNINSTALL_VERBS = ['uninstall', 'remove', 'rm', 'r', 'un', 'unlink'];
/**
 * The settings that bear on permissions. `root` does because the hook treats the store as a workspace, and `redaction`
 * because it can hide text in the log.
 */
const PERMISSION_SETTINGS = ['policy', 'root', 'redaction', 'redaction.patterns', 'redaction.exceptions'];
const SYNC_SETTINGS = ['sync', 'sync.remote', 'sync.projects'];

export type OwnCommand =
  | { readonly type: 'forbidden'; readonly why: string }
  | { readonly type: 'other-policy' }
  /** Help, or a verb of the runtime. `runs` is the command that it would carry out, and judge again. */
  | { readonly type: 'runtime'; readonly runs: readonly Word[] };

const RUNS_NOTHING: OwnCommand = { type: 'runtime', runs: [] };
const AUTHORIZES: OwnCommand = { type: 'forbidden', why: 'only a person may authorize, in a terminal of their own' };
const REMOVES_HOOK: OwnCommand = { type: 'forbidden', why: 'only a person may remove the permission hook' };
const CHANGES_TRUST: OwnCommand = { type: 'forbidden', why: 'only a person may change what is trusted' };
const PRUNES_LOG: OwnCommand = { type: 'forbidden', why: 'only a person may delete records of the log' };

export function readOwnCommand(program: string, { words }: SimpleCommand): OwnCommand | undefined {
  if (uninstallsTheKit(program, words)) return REMOVES_HOOK;
  const { name, args } = findOwnProgram(program, words);
  if (name === undefined) return undefined;
  if (splitAtDashes(args).own.some(({ text }) => text === '--help' || text === '-h')) return RUNS_NOTHING;
  if (name === 'handoff') return readDoor(args);
  if (name === 'review') return readReview(args);
  return name === 'installer' ? readInstaller(args) : readRuntime(args);
}

/** Where `handoff export` and `handoff import --apply` write outside the store. */
export function filesWrittenByKit(command: SimpleCommand): WrittenFile[] {
  const { name, args } = findOwnProgram(programName(command), command.words);
  if (name !== 'handoff') return [];
  const given = splitArguments(args, { valued: '-o --output --worktree' });
  const isVerb = (verb: string): boolean => argumentsOf(args, verb).length > 0;
  const outputs = isVerb('export') ? optionValues(given, '-o --output').filter(({ text }) => text !== '-') : [];
  const trees =
    isVerb('import') && hasOption(given, '--apply') ? [literalWord('.'), ...optionValues(given, '--worktree')] : [];
  return [...outputs, ...trees].map((path) => ({ path, change: 'write' }));
}

export function isOwnProgram(program: string): boolean {
  return OWN_PROGRAMS.has(program);
}

/** For a program that may run its arguments: `authorize` under another name, or from inline code. */
export function readDisguisedAuthorize({ words, redirects }: SimpleCommand, isCode: boolean): OwnCommand | undefined {
  const texts = words.map(({ text }) => text);
  const hasItsWords = texts.includes('authorize') && texts.some((text) => text.startsWith('--risk'));
  const code = isCode ? [...texts, fedText(redirects)?.text ?? ''] : [];
  return hasItsWords || code.some((text) => AUTHORIZE_IN_CODE.test(text)) ? AUTHORIZES : undefined;
}

function findOwnProgram(program: string, words: readonly Word[]): { name: OwnProgram | undefined; args: Word[] } {
  const candidates = LAUNCHERS.includes(program) ? words : words.slice(0, 1);
  const names = candidates.map(({ text }) => OWN_PROGRAMS.get(programName(commandOf([text]))));
  const start = names.findIndex((found) => found !== undefined);
  return { name: names[start], args: words.slice(start + 1) };
}

function uninstallsTheKit(program: string, words: readonly Word[]): boolean {
  if (!PACKAGE_MANAGERS.includes(program)) return false;
  const verb = words.findIndex(({ text }) => UNINSTALL_VERBS.includes(text));
  return verb > 0 && words.slice(verb).some(({ text }) => text.split('@')[0] === 'handoff-kit');
}

function readDoor(args: readonly Word[]): OwnCommand | undefined {
  if (argumentsOf(args, 'config').some(changesTrust)) return CHANGES_TRUST;
  if (argumentsOf(args, 'prune').some((given) => !given.some(({ text }) => text === '--dry-run'))) return PRUNES_LOG;
  if (argumentsOf(args, 'review').some(readReview)) return CHANGES_TRUST;
  if (argumentsOf(args, 'install').some(readInstaller)) return REMOVES_HOOK;
  const asRuntime = argumentsOf(args, 'runtime').map(readRuntime);
  if (asRuntime.includes(AUTHORIZES)) return AUTHORIZES;
  // Where it may be another verb, its arguments must still be judged as any program's are.
  return asRuntime.find((own) => own !== RUNS_NOTHING || args[0]?.text === 'runtime');
}

function changesTrust(args: readonly Word[]): boolean {
  const [action, key] = splitArguments(args).operands;
  return (
    mayBe(action, 'trust') || (mayBe(action, 'set', 'unset') && mayBe(key, ...PERMISSION_SETTINGS, ...SYNC_SETTINGS))
  );
}

function readReview(args: readonly Word[]): OwnCommand | undefined {
  return argumentsOf(args, 'allow').length > 0 ? CHANGES_TRUST : undefined;
}

function readInstaller(args: readonly Word[]): OwnCommand | undefined {
  return argumentsOf(args, 'remove').length > 0 ? REMOVES_HOOK : undefined;
}

function readRuntime(args: readonly Word[]): OwnCommand | undefined {
  const mayBeVerb = (...verbs: string[]): boolean => argumentsOf(args, ...verbs).length > 0;
  if (mayBeVerb('authorize')) return AUTHORIZES;
  // The verbs that rewrite records are left to the policy's rules, as any program is.
  if (!mayBeVerb('run', 'job', 'resume')) return mayBeVerb('repair', 'redact') ? undefined : RUNS_NOTHING;
  const { own, rest } = splitAtDashes(args);
  const given = splitArguments(own, { valued: '--policy --target' });
  if (optionValues(given, '--policy').length > 0) return { type: 'other-policy' };
  // Not left to the runtime alone, which could be started with another home or state folder.
  const targets = optionValues(given, '--target');
  return { type: 'runtime', runs: targets.length > 0 ? [literalWord('cat'), literalWord('--'), ...targets] : rest };
}

/**
 * The other arguments, once for each word that may be one of these verbs. Options may stand before a verb, and a word
 * after an option may be its value, so the verb is any word up to the first that follows no option.
 */
function argumentsOf(args: readonly Word[], ...verbs: string[]): Word[][] {
  const mayTakeValue = (word: Word | undefined): boolean => /^-(?!-$|-json$)[^=]+$/.test(word?.text ?? '');
  const last = args.findIndex(({ text }, index) => !text.startsWith('-') && !mayTakeValue(args[index - 1]));
  return (last < 0 ? args : args.slice(0, last + 1))
    .filter((word) => !word.text.startsWith('-') && mayBe(word, ...verbs))
    .map((verb) => args.filter((word) => word !== verb));
}

function splitAtDashes(args: readonly Word[]): { own: readonly Word[]; rest: readonly Word[] } {
  const dashes = args.findIndex(({ text }) => text === '--');
  return dashes < 0 ? { own: args, rest: [] } : { own: args.slice(0, dashes), rest: args.slice(dashes + 1) };
}

/** A word that only running would tell may be any. */
function mayBe(word: Word | undefined, ...texts: string[]): boolean {
  return word !== undefined && (texts.includes(word.text) || word.text.includes(UNKNOWN));
}
