// Signs that a line which looks like a leftover is there on purpose.
import { headsAbove } from '../evidence/blocks.ts';
import type { ChangedFile } from '../evidence/evidence.ts';
import type { SourceText } from '../source/source-text.ts';

const SAMPLE =
  /(?:^|\/)(?:_*fixtures?_*|testdata|(?:test)?cases|samples?|_?examples?|templates?(?:-[\w-]+)?|demos?|docs?)\//i;
const PLAYGROUND = /(?:^|\/)playgrounds?\/(?!.*[._](?:test|spec)\.\w+$)/;
const PROGRAM_PATH =
  /(?:^|[/._-])(?:scripts?|bin|cli|cmd|commands?|tasks|bench\w*|perf|log(?:ger|ging|s)?|debug\w*|report(?:er)?s?|examples?|demo|migrat\w+|seeds?|github|__main__)[/._-]|(?:^|\/)(?:setup\.py|noxfile\.py|[\w.-]+\.config\.\w+)$|^(?:build|tools)[/.]/i;
const PROGRAM_TEXT =
  /^#!\/|^package main$|\bfn main\(|\bvoid [mM]ain\(|^if __name__ ==|\b(?:process\.(?:argv|exit)|Deno\.args|sys\.argv|ARGV)\b|^(?:import|from) (?:argparse|typer)\b|^@click\.|\/\/ Output:/m;
const PRINTS_ON_PURPOSE =
  /(?:\b|_)(?:debug|verbose|quiet|silent|dev(?![a-z])|trace|log(?!in|out|ic)|print|show|report|dump|usage|help\b|warn|example|bench)/i;
const HANDLES_ERROR = /\b(?:catch|except|rescue|err|errors?|fail\w*)\b|!\w+\.ok\b/i;
/** Prose is written for a user. A label with a value after it, as in `'Got user:', user`, is not. */
const MESSAGE = /\(\s*f?(["'`])\W*[A-Z][\w']*'?:? [A-Za-z]?[a-z]+\b(?:(?!\1).)*\1(?!,\s*[^\s)])/;
/** So is a string of three words in a row, or one that opens with a tag such as `[cache]`. */
const LOG_ENTRY = /\(\s*f?["'`](?:\[[\w :-]+\]|[^"'`]*?\b[a-z]+ [a-z]+ [a-z]+)/i;
/** In a test, such a print is mostly the body of a stub. */
const LONE_STRING = /\((["'])[^"']*\1\)/;
const LAYOUT_RULE =
  /(?:line|noqa|disable|nolint)[:= ]+(?:prettier\/prettier|max-len|E501|line-too-long|lll|Layout\/\w+)(?:\s|$)/;
const CONDITION = /^\s*(?:\}\s*)?(?:if|else|elif|elsif|unless|except|rescue|catch|case|when|default)\b/;
/** A file that printed this often before the change prints as a part of its job. */
const HABITUAL_PRINTS = 2;
/** How far above a line its enclosing blocks are looked for. */
const MAX_BLOCK_LINES = 200;
/** The end of a long condition or signature, or a brace on a line of its own. An `else` counts as a head by itself. */
const END_OF_A_HEAD = /^\s*[){]/;

const printingFiles = new WeakMap<SourceText, boolean>();

/** Code that is only input to a test, or shown to a reader, may hold anything. */
export function isSample(file: string): boolean {
  return SAMPLE.test(file) || PLAYGROUND.test(file);
}

/** In a command-line program, a script or a logger; in a function that is named for it; or behind a switch. */
export function isMeantToPrint(changed: ChangedFile, line: number, print: RegExp): boolean {
  const { after } = changed;
  if (!after) return false;
  const isPrintingFile = printingFiles.get(after) ?? printsAsItsJob(changed, print);
  printingFiles.set(after, isPrintingFile);
  const own = after.lines[line - 1] ?? '';
  const call = own.endsWith('(') ? own + after.lines[line] : own;
  if (isPrintingFile || MESSAGE.test(call) || LOG_ENTRY.test(call)) return true;
  if (changed.sourceKind === 'test' && LONE_STRING.test(own)) return true;
  const [lead = ''] = own.split(print);
  const openings = [lead, ...openingsAround(after.lines, line)].map(wordsOf);
  return openings.some((text) => PRINTS_ON_PURPOSE.test(text) || HANDLES_ERROR.test(text));
}

/** Whether the line runs only under a condition, as a skip for one platform does. */
export function isConditional({ after }: ChangedFile, line: number): boolean {
  const lines = after?.lines ?? [];
  const text = lines[line - 1] ?? '';
  const [enclosing = ''] = openingsAround(lines, line);
  return CONDITION.test(text) || CONDITION.test(enclosing) || /(?:["')]|skip) (?:if|unless) /.test(text);
}

/** A line of a documentation comment may show any code. */
export function isDocumentation({ after }: ChangedFile, line: number): boolean {
  return /^\s*(?:\* |\/\/[/!] )/.test(after?.lines[line - 1] ?? '');
}

/** A rule that only concerns how the code looks hides no fault. */
export function isAboutLayout({ after }: ChangedFile, line: number): boolean {
  return LAYOUT_RULE.test(after?.lines[line - 1] ?? '');
}

/** `isDebug` as `is Debug`. A test's title says nothing of a print in it. */
function wordsOf(text: string): string {
  return text.replace(/^\s*(?:it|test|describe)\b.*/, '').replace(/(?<=[a-z])(?=[A-Z])/g, ' ');
}

function printsAsItsJob({ file, sourceKind, before, after }: ChangedFile, print: RegExp): boolean {
  if ((sourceKind === 'production' && PROGRAM_PATH.test(file)) || PROGRAM_TEXT.test(after?.text ?? '')) return true;
  const earlier = before?.lines.filter((text) => print.test(text) && !/^\s*(?:\/\/|#|\*|>>>|\.\.\.)/.test(text)) ?? [];
  return earlier.length >= HABITUAL_PRINTS;
}

/** The text of the lines that open the blocks around a line, the innermost first. */
function openingsAround(lines: readonly string[], line: number): string[] {
  const heads = headsAbove(lines, line, Math.max(1, line - MAX_BLOCK_LINES), END_OF_A_HEAD);
  return heads.map((head) => lines[head - 1] ?? '').filter((text) => !END_OF_A_HEAD.test(text));
}
