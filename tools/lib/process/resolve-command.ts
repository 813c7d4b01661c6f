import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import type { Surroundings } from '../places/user-folders.ts';
import { withCommas } from '../text/wording.ts';
import { findProgram, readVariable } from './find-program.ts';
import { StartError } from './start-error.ts';

const CMD_FLAGS = ['/d', '/v:off', '/s', '/c'];
const MAX_CMD_LINE = 8_191;
const MAX_WINDOWS_LINE = 32_767;
/** cmd.exe ends the line at a line break and expands variables even between quotes. Nothing escapes these reliably. */
const UNSAFE_FOR_CMD = /[\r\n"%]/;
/** The last line of a shim from npm, pnpm or Yarn: `"%dp0%\node_modules\tool\cli.js" %*`. */
const SHIM_TARGET = /"%~?dp0%?\\([^"\r\n]+)"\s+%\*/;

export interface ResolvedCommand {
  readonly file: string;
  readonly args: readonly string[];
  /** The arguments are already quoted, for cmd.exe. */
  readonly verbatim: boolean;
}

/** What to start so that the program gets exactly these arguments. Throws `StartError` where nothing would. */
export function resolveCommand([name = '', ...args]: readonly string[], surroundings: Surroundings): ResolvedCommand {
  if ([name, ...args].some((word) => word.includes('\0'))) {
    throw new StartError(name, 'unusable', 'an argument holds a NUL character');
  }
  const file = findProgram(name, surroundings);
  if (!file) throw notFound(name, surroundings);
  if (surroundings.platform !== 'win32') return { file, args, verbatim: false };

  const line = cmdLineOf(args);
  if (line !== undefined) return cmdRunning(file, line, name);

  const [direct, ...leadingArgs] = /\.(?:cmd|bat)$/i.test(file) ? commandBehindShim(file) : [file];
  if (!direct) return throughCmd(file, args, surroundings);
  checkLength(name, quotedLength([direct, ...leadingArgs, ...args]), MAX_WINDOWS_LINE);
  return { file: direct, args: [...leadingArgs, ...args], verbatim: false };
}

/** The command that runs a line which the user wrote for this system's shell. */
export function shellCommand(line: string, surroundings: Surroundings): string[] {
  return surroundings.platform === 'win32' ? [cmdProgram(surroundings), ...CMD_FLAGS, line] : ['/bin/sh', '-c', line];
}

function notFound(name: string, { cwd }: Surroundings): StartError {
  if (!/[\\/]/.test(name)) return new StartError(name, 'missing', 'it is not on the PATH');
  return existsSync(path.resolve(cwd, name))
    ? new StartError(name, 'unusable', 'it is not an executable file')
    : new StartError(name, 'missing', 'there is no such file');
}

/** Running a shim's target directly keeps cmd.exe, and all its limits, out of the way. Empty for other batch files. */
function commandBehindShim(shim: string): string[] {
  const text = readFileSync(shim, 'utf8');
  const relative = SHIM_TARGET.exec(text)?.[1];
  const target = relative && path.join(path.dirname(shim), ...relative.split('\\'));
  if (!target || !existsSync(target)) return [];
  if (/\.exe$/i.test(target)) return [target];
  return /\bnode\.exe\b/i.test(text) ? [process.execPath, target] : [];
}

function throughCmd(batchFile: string, args: readonly string[], surroundings: Surroundings): ResolvedCommand {
  const words = [batchFile, ...args];
  if (words.some((word) => UNSAFE_FOR_CMD.test(word))) {
    throw new StartError(batchFile, 'unusable', 'a batch file cannot be given a line break, " or % in an argument');
  }
  const quote = (word: string): string => (/^[\w./:@+-]+$/.test(word) ? word : `"${word.replace(/\\+$/, '$&$&')}"`);
  return cmdRunning(cmdProgram(surroundings), words.map(quote).join(' '), batchFile);
}

function cmdProgram(surroundings: Surroundings): string {
  return readVariable('ComSpec', surroundings) ?? 'cmd.exe';
}

/** The line, where these are the arguments that `shellCommand` gives cmd.exe. */
function cmdLineOf(args: readonly string[]): string | undefined {
  return args.slice(0, -1).join(' ') === CMD_FLAGS.join(' ') ? args.at(-1) : undefined;
}

function cmdRunning(cmd: string, line: string, program: string): ResolvedCommand {
  if (/[\r\n]/.test(line)) throw new StartError(program, 'unusable', 'cmd.exe would stop at the line break');
  const args = [...CMD_FLAGS, `"${line}"`];
  checkLength(program, [cmd, ...args].join(' ').length, MAX_CMD_LINE);
  return { file: cmd, args, verbatim: true };
}

/** At worst each word is quoted, and each quote and backslash in it escaped. */
function quotedLength(words: readonly string[]): number {
  return words.reduce((length, word) => length + word.replace(/["\\]/g, '\\$&').length + '"" '.length, 0);
}

/** Windows reports a line that is too long as a program that is not there. */
function checkLength(program: string, length: number, limit: number): void {
  if (length <= limit) return;
  const cause = `its command line has ${withCommas(length)} characters, and Windows allows ${withCommas(limit)}`;
  throw new StartError(program, 'unusable', cause);
}
