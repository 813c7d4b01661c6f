// Exit codes that a command line handles itself: it prints them, keeps them in a variable, or leaves with them.
import type { SimpleCommand, Word, WordPart } from '../../lib/shell/syntax.ts';
import { programName } from '../../lib/shell/words.ts';
import { eitherWay, type Facts, holds, type Outcome, UNREACHABLE } from './facts.ts';
import type { ShellState } from './shell-state.ts';
import type { Witness } from './step.ts';

const HEAD_OF_PIPE = /^\$(?:\{PIPESTATUS\[0\]\}|\{?pipestatus\[1\]\}?|LASTEXITCODE)$/i;
const PRINTS = /^(?:echo|printf|write-host|write-output)$/;
const EXIT_CODES = 256;

/** What holds if this word is an exit code and is 0. `undefined` where it is none. */
export function factsIfZero(word: Word | WordPart, before: Outcome, shell: ShellState): Facts | undefined {
  if (word.text === '$?') return before.succeeded;
  if (HEAD_OF_PIPE.test(word.text)) return shell.headOfPipe;
  const kept = shell.exitCodes.get(word.text.replace(/^\$\{?|\}$/g, ''));
  return word.text.startsWith('$') && kept && holds(eitherWay(before), kept.isSet) ? kept.ifZero : undefined;
}

/** What holds if `exit` with this argument ends the shell with status 0. */
export function factsIfExitSucceeds(code: Word | undefined, before: Outcome, shell: ShellState): Facts {
  if (code === undefined) return before.succeeded;
  if (/^\d+$/.test(code.text) && Number(code.text) % EXIT_CODES !== 0) return UNREACHABLE;
  return eitherWay(before) | (factsIfZero(code, before, shell) ?? eitherWay(before));
}

/** For `echo PASSED` and `echo "exit=$?"`. A line with anything else computed in it cannot be recognised. */
export function witnessIn(command: SimpleCommand, before: Outcome, shell: ShellState): Witness | undefined {
  if (!PRINTS.test(programName(command))) return undefined;
  const isFormat = programName(command) === 'printf';
  let text = '';
  for (const word of command.words.slice(1).filter((arg) => !/^-[neE]$/.test(arg.text))) {
    if (text !== '') text += ' ';
    for (const part of word.parts) {
      if (part.type === 'literal') {
        text += part.text;
        continue;
      }
      const shows = factsIfZero(part, before, shell);
      const label = isFormat ? text.replace(/%.*/s, '') : text;
      return shows === undefined
        ? undefined
        : { text: label.replaceAll('\\n', '').trim(), printsExitCode: true, shows };
    }
  }
  const line = text.replaceAll('\\n', '').trim();
  return line === '' ? undefined : { text: line, printsExitCode: false, shows: eitherWay(before) };
}
