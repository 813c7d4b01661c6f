import { hasOption, optionValues, splitArguments } from './options.ts';
import type { Assignment, Redirect, SimpleCommand, Word } from './syntax.ts';
import { programName, wordFrom, wordOf } from './words.ts';
import { WRAPPERS, type WrapperSyntax } from './wrappers.ts';

const MAX_WRAPPERS = 16;
const SHELLS = new Set(['sh', 'bash', 'zsh', 'dash', 'ksh', 'ash', 'fish']);
const SHELL_OPTIONS = { valued: '-o -O --rcfile --init-file', leadingOnly: true };
const COMMAND_SWITCHES = new Map([
  ['cmd', /^\/[ck]$/i],
  ['powershell', /^-c(?:ommand)?$/i],
  ['pwsh', /^-c(?:ommand)?$/i],
]);
const FIND_ACTIONS = new Set(['-exec', '-execdir', '-ok', '-okdir']);

/** What a command has another program do. */
export type Inner =
  /** It keeps the outer command's assignments and redirects. `folder` is where the wrapper runs it. */
  | { readonly type: 'command'; readonly command: SimpleCommand; readonly folder?: Word }
  /** Shell source, for `parseShell`. `args` are its `$0`, `$1` and so on. */
  | { readonly type: 'script'; readonly source: Word; readonly args?: readonly Word[] }
  /** A shell that runs whatever is piped into it. */
  | { readonly type: 'stdin' };

/** `git push` for `sudo env A=1 timeout 5 git push`. It stops at `find` and at a shell: see `innerOf` for those. */
export function unwrap(command: SimpleCommand): SimpleCommand {
  let innermost = command;
  for (let depth = 0; depth < MAX_WRAPPERS; depth++) {
    const inner = wrappedBy(innermost);
    if (inner?.type !== 'command') break;
    innermost = inner.command;
  }
  return innermost;
}

/** One level down: what a wrapper, `find -exec`, `bash -c`, `eval` or a shell fed by a heredoc would run. */
export function innerOf(command: SimpleCommand): Inner[] {
  const name = programName(command);
  if (name === 'find') return runByFind(command);
  const inner = SHELLS.has(name) ? runByShell(command) : (wrappedBy(command) ?? runFromArgument(name, command));
  return inner ? [inner] : [];
}

/** The text of the heredoc or here-string that is this command's standard input. */
export function fedText(redirects: readonly Redirect[]): Word | undefined {
  const input = redirects.findLast(({ operator, descriptor }) => operator.startsWith('<') && !descriptor);
  return input?.operator.startsWith('<<') ? input.target : undefined;
}

function wrappedBy(command: SimpleCommand): Inner | undefined {
  const leading = [programName(command), ...command.words.slice(1, 3).map(({ text }) => text)];
  const syntaxOf = (words: number): WrapperSyntax | undefined => WRAPPERS.get(leading.slice(0, words).join(' '));
  const nameLength = [3, 2].find((words) => words <= leading.length && syntaxOf(words)) ?? 1;
  const syntax = syntaxOf(nameLength);
  if (!syntax) return undefined;
  const args = splitArguments(command.words.slice(nameLength), { ...syntax, leadingOnly: true });
  if (syntax.inert && hasOption(args, syntax.inert)) return undefined;
  const operands = args.operands.slice(syntax.ownOperands ?? 0);
  const script = optionValues(args, syntax.script ?? '');
  if (syntax.joins || script.length > 0) return { type: 'script', source: joined([...script, ...operands]) };
  if (operands[0]?.text === '-c' && operands[1]) return { type: 'script', source: operands[1] };

  const start = operands.findIndex(({ text }) => !/^(?:--?$|[A-Za-z_]\w*=)/.test(text));
  if (start < 0) return undefined;
  const assignments = [...command.assignments, ...operands.slice(0, start).flatMap(asAssignment)];
  const folder = optionValues(args, syntax.folder ?? '').at(-1);
  return { type: 'command', command: { ...command, assignments, words: operands.slice(start) }, folder };
}

function runByShell({ words, redirects }: SimpleCommand): Inner | undefined {
  const args = splitArguments(words.slice(1), SHELL_OPTIONS);
  const [first, ...rest] = args.operands;
  if (hasOption(args, '-n --version --help')) return undefined;
  if (hasOption(args, '-c')) return first && { type: 'script', source: first, args: rest };
  const readsStdin = !first || first.text === '-' || first.text === '/dev/stdin' || hasOption(args, '-s');
  if (!readsStdin) return undefined;
  const source = fedText(redirects);
  if (source) return { type: 'script', source };
  return redirects.some(({ operator }) => operator === '<') ? undefined : { type: 'stdin' };
}

function runFromArgument(name: string, { words }: SimpleCommand): Inner | undefined {
  if (name === 'trap') return words[1] && words[2] && { type: 'script', source: words[1] };
  if (name === 'su') {
    const [source] = optionValues(splitArguments(words.slice(1), { valued: '-c --command' }), '-c --command');
    return source && { type: 'script', source };
  }
  const commandSwitch = COMMAND_SWITCHES.get(name);
  const position = commandSwitch ? words.findIndex(({ text }) => commandSwitch.test(text)) : -1;
  return position < 0 ? undefined : { type: 'script', source: joined(words.slice(position + 1)) };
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

function asAssignment(word: Word): Assignment[] {
  const equals = word.text.indexOf('=');
  return equals < 0 ? [] : [{ name: word.text.slice(0, equals), value: wordFrom(word, equals + 1) }];
}

function joined(words: readonly Word[]): Word {
  const space = { type: 'literal', text: ' ', quoted: true } as const;
  return wordOf(words.flatMap((word, index) => (index === 0 ? word.parts : [space, ...word.parts])));
}
