import { optionValues, splitArguments } from '../../lib/shell/options.ts';
import { bindParameters } from '../../lib/shell/powershell/parameters.ts';
import type { SimpleCommand, Word } from '../../lib/shell/syntax.ts';
import { fedText } from '../../lib/shell/unwrap.ts';
import { literalWord, programName } from '../../lib/shell/words.ts';
import type { SortedArguments } from './arguments.ts';
import { UNKNOWN } from './expand.ts';

const MAX_STARTS = 8;
const MAY_NAME_PROGRAM = /^[\w@./~\ufffc][^\s=]*$/;
const SHELL = /^(?:\S*\/)?(?:ba|z|da)?sh$/;
const RUN_BY_GIT = '-x --exec --extcmd';
const STRING = String.raw`'[^'\\\n]{1,400}'|"[^"\\\n]{1,400}"`;
/** A call that starts a process from nothing but plain strings, as in `os.system('ls')` or `subprocess.run(['ls'])`. */
const PROCESS_CALL = new RegExp(
  String.raw`\b(?:system|popen|shell_exec|(?:exec|execFile|spawn)Sync|subprocess\.\w+)\((?:\[?(?:${STRING})\]?(?:, ?|(?=\)))){1,20}`,
  'g',
);

export interface Launched {
  readonly command: SimpleCommand;
  /** False where its name may as well be a package or a topic, as in `pip install ansible`. */
  readonly isLikely: boolean;
}

/**
 * The commands that its arguments may spell, as in `python -m twine upload` or `some-wrapper -x git push`. This is how
 * a wrapper that is in no table is seen through.
 */
export function launchedBy(command: SimpleCommand, { kind, launches }: SortedArguments): Launched[] {
  if (programName(command) === 'start-process') return startedProcess(command);
  if (kind !== undefined && !launches) return [];
  const { words } = command;
  const starts = [...words.entries()].filter(
    ([index, { text }]) => index > 0 && MAY_NAME_PROGRAM.test(text) && !text.endsWith(UNKNOWN),
  );
  const candidates = starts.slice(0, MAX_STARTS).map(([index], rank) => ({
    command: { ...command, words: words.slice(index), writtenName: undefined },
    isLikely: (rank === 0 && (launches || index < words.length - 1)) || words[index - 1]?.text === '--',
  }));
  return candidates.filter(({ isLikely, command: inner }) => isLikely || inner.words.length > 1);
}

/** The command lines in its inline code, or behind a shell among its arguments, as in `some-wrapper sh -c '…'`. */
export function linesLaunchedBy(command: SimpleCommand, { kind, launches }: SortedArguments): Word[] {
  const { words, redirects } = command;
  if (programName(command) === 'git') return linesRunByGit(words);
  if (kind === 'code') {
    const calls = [...words, fedText(redirects)].flatMap((word) => word?.text.match(PROCESS_CALL) ?? []);
    return calls.map(lineOfCall).map(literalWord);
  }
  if (kind !== undefined && !launches) return [];
  const textAt = (index: number): string => words[index]?.text ?? '';
  return words.filter((_, index) => index > 2 && SHELL.test(textAt(index - 2)) && /^-\w*c$/.test(textAt(index - 1)));
}

/** These are not in the table of wrappers, because git's exit code does not show that they ran. */
function linesRunByGit(words: readonly Word[]): Word[] {
  const verb = words.findIndex(({ text }) => text === 'rebase' || text === 'difftool');
  if (verb < 0) return [];
  return optionValues(splitArguments(words.slice(verb + 1), { valued: RUN_BY_GIT }), RUN_BY_GIT);
}

function lineOfCall(call: string): string {
  const strings = call.match(new RegExp(STRING, 'g')) ?? [];
  return call.includes('[') && strings.length > 1 ? strings.join(' ') : (strings[0]?.slice(1, -1) ?? '');
}

function startedProcess(command: SimpleCommand): Launched[] {
  const bound = bindParameters(command);
  const args = (bound?.get('ArgumentList') ?? []).flatMap(({ text }) => text.split(' ').map(literalWord));
  const words = [...(bound?.get('FilePath') ?? []), ...args];
  return [{ command: { ...command, words, writtenName: undefined }, isLikely: true }];
}
