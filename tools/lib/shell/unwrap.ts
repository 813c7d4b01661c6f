import type { Inner } from './inner.ts';
import { hasOption, optionValues, splitArguments } from './options.ts';
import { runByPowerShell } from './powershell/run-by-powershell.ts';
import type { Redirect, SimpleCommand, Word } from './syntax.ts';
import { joinWords, programName } from './words.ts';
import { readWrapper } from './wrappers/read-wrapper.ts';

export type { Inner };

const SHELLS = new Set(['sh', 'bash', 'zsh', 'dash', 'ksh', 'ash', 'fish']);
const SHELL_OPTIONS = { valued: '-o -O --rcfile --init-file', leadingOnly: true };
const FIND_ACTIONS = new Set(['-exec', '-execdir', '-ok', '-okdir']);

/** One level down: what a wrapper, `find -exec`, `bash -c`, `eval` or a shell fed by a heredoc would run. */
export function innerOf(command: SimpleCommand): Inner[] {
  const name = programName(command);
  if (name === 'find') return runByFind(command);
  const inner = SHELLS.has(name) ? runByShell(command) : (readWrapper(command) ?? runFromArgument(name, command));
  return inner ? [inner] : [];
}

/** The text of the heredoc or here-string that is this command's standard input. */
export function fedText(redirects: readonly Redirect[]): Word | undefined {
  const input = redirects.findLast(({ operator, descriptor }) => operator.startsWith('<') && !descriptor);
  return input?.operator.startsWith('<<') ? input.target : undefined;
}

function runByShell({ words, redirects }: SimpleCommand): Inner | undefined {
  const args = splitArguments(words.slice(1), SHELL_OPTIONS);
  const [first, ...rest] = args.operands;
  if (hasOption(args, '-n --version --help')) return undefined;
  if (hasOption(args, '-c')) return first && { type: 'script', source: first, args: rest, newShell: true };
  const readsStdin = !first || first.text === '-' || first.text === '/dev/stdin' || hasOption(args, '-s');
  if (!readsStdin) return undefined;
  const source = fedText(redirects);
  if (source) return { type: 'script', source, newShell: true };
  return redirects.some(({ operator }) => operator === '<') ? undefined : { type: 'stdin' };
}

function runFromArgument(name: string, command: SimpleCommand): Inner | undefined {
  const { words } = command;
  if (name === 'pwsh' || name === 'powershell') return runByPowerShell(command);
  if (name === 'invoke-expression') {
    const source = words.slice(1).find(({ text }) => !/^-c\w*$/i.test(text));
    return source ? { type: 'script', source, shell: 'powershell' } : { type: 'stdin' };
  }
  if (name === 'trap') return words[1] && words[2] && { type: 'script', source: words[1] };
  if (name === 'su') {
    const [source] = optionValues(splitArguments(words.slice(1), { valued: '-c --command' }), '-c --command');
    return source && { type: 'script', source, newShell: true };
  }
  const position = name === 'cmd' ? words.findIndex(({ text }) => /^\/\/?[ck]$/i.test(text)) : -1;
  return position < 0 ? undefined : { type: 'script', source: joinWords(words.slice(position + 1)), newShell: true };
}

function runByFind(command: SimpleCommand): Inner[] {
  const actions: Word[][] = [];
  let action: Word[] | undefined;
  for (const word of command.words) {
    const ends = word.text === ';' || (word.text === '+' && action?.at(-1)?.text === '{}');
    if (action && !ends) {
      action.push(word);
    } else {
      action = FIND_ACTIONS.has(word.text) ? [] : undefined;
      if (action) actions.push(action);
    }
  }
  return actions.map((words) => ({ type: 'command', command: { ...command, words, redirects: [] } }));
}
