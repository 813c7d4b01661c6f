import type { Inner } from '../inner.ts';
import type { SimpleCommand, Word } from '../syntax.ts';
import { joinWords, literalWord, programName, wordOf } from '../words.ts';

/** The options that take a value. Each may be cut short, down to the part before the `|`. */
const OPTIONS = {
  command: 'c|ommand cwa commandwithargs',
  encoded: 'e|ncodedcommand ec',
  file: 'f|ile',
  folder: 'wo|rkingdirectory wd',
  other: 'ex|ecutionpolicy ep inp|utformat if o|utputformat of w|indowstyle config|urationname settings|file v|ersion',
};

type Role = keyof typeof OPTIONS;

/** What `pwsh` or `powershell` is told to run on its command line. */
export function runByPowerShell(command: SimpleCommand): Inner | undefined {
  const args = command.words.slice(1);
  let folder: Word | undefined;
  for (let index = 0; index < args.length; index++) {
    const text = args[index]?.text ?? '';
    const role = roleOf(text);
    if (role === 'folder') folder = args[index + 1];
    if (role === 'folder' || role === 'other') {
      index++;
    } else if (role || !text.startsWith('-')) {
      // Without an option, the two programs differ in what they take the first operand for.
      const implied = programName(command) === 'pwsh' ? 'file' : 'command';
      const inner = innerAs(role ?? implied, args.slice(role ? index + 1 : index), command);
      return inner && { ...inner, ...(folder && { folder }) };
    }
  }
  return undefined;
}

function roleOf(argument: string): Role | undefined {
  const name = /^(?:--?|\/)(\w+)$/.exec(argument)?.[1]?.toLowerCase() ?? '';
  const fits = (spelling: string): boolean =>
    name.startsWith(spelling.replace(/\|.*/, '')) && spelling.replace('|', '').startsWith(name);
  return (Object.keys(OPTIONS) as Role[]).find((role) => OPTIONS[role].split(' ').some(fits));
}

function innerAs(
  role: 'command' | 'encoded' | 'file',
  words: readonly Word[],
  outer: SimpleCommand,
): Inner | undefined {
  const [first, ...rest] = words;
  if (!first || first.text === '-') return undefined;
  if (role === 'file') {
    // With a folder, `test.ps1` cannot be taken for the program `test`.
    const file = /[\\/]/.test(first.text) ? first : wordOf([...literalWord('./').parts, ...first.parts]);
    const { assignments, redirects } = outer;
    return {
      type: 'command',
      command: { type: 'simple', assignments, words: [file, ...rest], redirects },
      loads: words,
    };
  }
  // A script block's commands are in the word already.
  if (first.parts[0]?.type === 'computed' && first.text.startsWith('{')) return undefined;
  const source =
    role === 'encoded' ? literalWord(Buffer.from(first.text, 'base64').toString('utf16le')) : joinWords(words);
  return { type: 'script', source, shell: 'powershell', newShell: true };
}
