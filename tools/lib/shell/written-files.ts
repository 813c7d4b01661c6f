import { hasOption, optionValues, splitArguments } from './options.ts';
import { filesWrittenByCmdlet } from './powershell/written-files.ts';
import type { Redirect, SimpleCommand, Word } from './syntax.ts';
import { fedText } from './unwrap.ts';
import { literalWord, programName, wordFrom } from './words.ts';
import type { WrittenFile } from './written-file.ts';

export type { WrittenFile };

type Finder = (args: readonly Word[], command: SimpleCommand) => WrittenFile[];

const OUTPUT_OPERATORS = new Set(['>', '>>', '>|', '&>', '&>>', '<>', '>&']);
const NO_FILE = /^(?:\/dev\/(?:null|stdout|stderr|tty|fd\/\d+)$|nul$|>\()/i;
const PATCHED_FILE = /^(?:\*\*\* (?:(?:Add|Update|Delete) File|Move to): |(?:\+\+\+|---) [ab]\/|\+\+\+ )([^\t\r\n]+)/gm;
const HERE = literalWord('.');

const FINDERS: ReadonlyMap<string, Finder> = new Map(
  Object.entries({
    apply_patch: patchedByText,
    chgrp: changedAttributes,
    chmod: changedAttributes,
    chown: changedAttributes,
    cp: (args) => copied(args, '-S'),
    curl: valuesOf('-o --output -D --dump-header -c --cookie-jar --output-dir'),
    dd: (args) => args.filter(({ text }) => text.startsWith('of=')).map((word) => write(wordFrom(word, 3))),
    del: removedByCmd,
    find: deletedByFind,
    git: changedByGit,
    install: (args) => copied(args, '-m --mode -o --owner -g --group -S'),
    ln: (args) => copied(args, '-S'),
    mkdir: operandsAs('make-folder', '-m --mode'),
    mv: moved,
    patch: patched,
    perl: editedInPlace('-e -E', '-I -M -m'),
    rd: removedByCmd,
    rimraf: operandsAs('remove'),
    rm: operandsAs('remove'),
    rmdir: removedByCmd,
    rsync: (args) => copied(args, '-e --rsh --exclude --include -f --filter', ''),
    ruby: editedInPlace('-e', '-I -r'),
    sed: editedInPlace('-e --expression -f --file', '-l'),
    shred: operandsAs('remove', '-n -s'),
    sort: valuesOf('-o --output'),
    sponge: operandsAs('write'),
    tar: changedByTar,
    tee: operandsAs('write'),
    touch: operandsAs('write', '-d --date -r --reference -t'),
    truncate: operandsAs('write', '-s --size -r --reference'),
    unlink: operandsAs('remove'),
    unzip: valuesOf('-d'),
    wget: valuesOf('-O --output-document -P --directory-prefix -o'),
  } satisfies Record<string, Finder>),
);

/** The files that a command's redirects and arguments show it to change. Take its wrappers off first. */
export function filesWrittenBy(command: SimpleCommand): WrittenFile[] {
  // `install.ps1` is the project's own script, not the program `install`.
  const finder = /\.ps1$/i.test(command.words[0]?.text ?? '') ? undefined : FINDERS.get(programName(command));
  const byProgram = finder?.(command.words.slice(1), command) ?? filesWrittenByCmdlet(command);
  const named = byProgram.filter(({ path }) => path.text !== '-' && path.text !== '' && !NO_FILE.test(path.text));
  return [...filesRedirectedTo(command.redirects), ...named];
}

export function filesRedirectedTo(redirects: readonly Redirect[]): WrittenFile[] {
  return redirects
    .filter(({ operator, target }) => OUTPUT_OPERATORS.has(operator) && !NO_FILE.test(target.text))
    .filter(({ operator, target }) => operator !== '>&' || !/^\d*-?$/.test(target.text))
    .map(({ target }) => write(target));
}

/** Where `find` looks. */
export function startingPointsOf(args: readonly Word[]): readonly Word[] {
  const rest = args.filter(({ text }) => !/^-[HLPEX]$/.test(text));
  const firstTest = rest.findIndex(({ text }) => /^[-(!]/.test(text));
  const points = firstTest < 0 ? rest : rest.slice(0, firstTest);
  return points.length > 0 ? points : [HERE];
}

function write(path: Word): WrittenFile {
  return { path, change: 'write' };
}

function operandsAs(change: WrittenFile['change'], valued?: string): Finder {
  return (args) => splitArguments(args, { valued }).operands.map((path) => ({ path, change }));
}

/** cmd's switches, as in `rd /s /q dist`, look like paths. */
function removedByCmd(args: readonly Word[], command: SimpleCommand): WrittenFile[] {
  const others = args.filter(({ text }) => !/^\/[fpqs]$/i.test(text));
  return operandsAs('remove')(others, command);
}

function valuesOf(valued: string): Finder {
  return (args) => optionValues(splitArguments(args, { valued }), valued).map(write);
}

function copied(args: readonly Word[], valued: string, folderOptions = '-t --target-directory'): WrittenFile[] {
  const split = splitArguments(args, { valued: `${valued} ${folderOptions}` });
  const [folder] = optionValues(split, folderOptions);
  const path = folder ?? (split.operands.length > 1 ? split.operands.at(-1) : HERE);
  const sources = split.operands.filter((operand) => operand !== path);
  return path && sources.length > 0 ? [{ path, change: 'write', sources }] : [];
}

function moved(args: readonly Word[]): WrittenFile[] {
  const arrivals = copied(args, '-S');
  const sources = arrivals.flatMap((arrival) => arrival.sources ?? []);
  return [...arrivals, ...sources.map((path): WrittenFile => ({ path, change: 'remove' }))];
}

function changedAttributes(args: readonly Word[]): WrittenFile[] {
  const split = splitArguments(args);
  // A mode such as `-x` looks like an option.
  const files = hasOption(split, '-r -w -x --reference') ? split.operands : split.operands.slice(1);
  return files.map((path) => ({ path, change: 'attributes' }));
}

function editedInPlace(scriptOptions: string, otherValued: string): Finder {
  return (args) => {
    const split = splitArguments(args, { valued: `${scriptOptions} ${otherValued}`, attached: '-i' });
    if (!hasOption(split, '-i --in-place')) return [];
    // BSD sed takes the backup suffix as a word of its own, nearly always an empty one.
    const operands = split.operands.filter(({ text }) => text !== '');
    return operands.slice(hasOption(split, scriptOptions) ? 0 : 1).map(write);
  };
}

function patched(args: readonly Word[], command: SimpleCommand): WrittenFile[] {
  const split = splitArguments(args, { valued: '-p -i --input -o --output -d --directory -r -F' });
  if (hasOption(split, '--dry-run')) return [];
  const [named] = [...optionValues(split, '-o --output'), ...split.operands, ...optionValues(split, '-d --directory')];
  return named ? [write(named)] : patchedByText([], command);
}

function patchedByText(args: readonly Word[], { redirects }: SimpleCommand): WrittenFile[] {
  const patch = (fedText(redirects) ?? args[0])?.text ?? '';
  const files = new Set(Array.from(patch.matchAll(PATCHED_FILE), ([, file = '']) => file.trim()));
  return files.size > 0 ? [...files].map((file) => write(literalWord(file))) : [write(HERE)];
}

function changedByGit([subcommand, ...args]: readonly Word[], command: SimpleCommand): WrittenFile[] {
  const split = splitArguments(args, { valued: '-s --source' });
  const dashes = args.findIndex(({ text }) => text === '--');
  switch (subcommand?.text) {
    case 'mv':
      return moved(args);
    case 'rm':
      return hasOption(split, '--cached -n --dry-run') ? [] : operandsAs('remove')(args, command);
    case 'clean':
      return hasOption(split, '-n --dry-run')
        ? []
        : splitArguments(args, { valued: '-e --exclude' }).operands.map(write);
    case 'apply':
      return hasOption(split, '--check --stat --numstat --cached') ? [] : patchedByText([], command);
    case 'restore':
      return hasOption(split, '-S --staged') && !hasOption(split, '-W --worktree') ? [] : split.operands.map(write);
    case 'checkout':
      return dashes < 0 ? [] : args.slice(dashes + 1).map(write);
    default:
      return [];
  }
}

function deletedByFind(args: readonly Word[]): WrittenFile[] {
  return args.some(({ text }) => text === '-delete') ? startingPointsOf(args).map(write) : [];
}

function changedByTar([first, ...rest]: readonly Word[]): WrittenFile[] {
  if (!first) return [];
  const mode = first.text.startsWith('-') ? first : literalWord(`-${first.text}`);
  const split = splitArguments([mode, ...rest], { valued: '-f --file -C --directory' });
  if (hasOption(split, '-c --create -r --append -u --update')) return optionValues(split, '-f --file').map(write);
  if (!hasOption(split, '-x --extract') || hasOption(split, '-O --to-stdout')) return [];
  return [write(optionValues(split, '-C --directory').at(-1) ?? HERE)];
}
