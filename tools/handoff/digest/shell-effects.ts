// What a recorded command line did, as far as its text shows: which checks it ran, and which files it wrote.
import path from 'node:path';
import { parseShell } from '../../lib/shell/parse.ts';
import type { Command, Script, SimpleCommand, Statement } from '../../lib/shell/syntax.ts';
import { innerOf, unwrap } from '../../lib/shell/unwrap.ts';
import { literalWord, scriptsIn } from '../../lib/shell/words.ts';
import { filesRedirectedTo, filesWrittenBy, type WrittenFile } from '../../lib/shell/written-files.ts';
import { type CheckScope, scopeOf } from './check-scope.ts';
import type { CheckTable, RecognisedCheck } from './check-table.ts';
import { runInContainer } from './in-container.ts';
import { rewritesUnnamedFiles } from './unnamed-edits.ts';

const MAX_DEPTH = 8;
/** What `find -exec` and `xargs` put a file's name in place of. */
const EACH_FILE = '{}';

export interface CheckEffect extends RecognisedCheck {
  readonly type: 'check';
  readonly scope: CheckScope;
  /** Where it ran, from the session's folder. */
  readonly folder: string;
  /** Whether the line's exit code speaks for it. A pipe, `;`, `||`, `!` or `&` can hide its status. */
  readonly statusShows: boolean;
}

export interface WriteEffect {
  readonly type: 'write';
  readonly path: string;
}

export type ShellEffect = CheckEffect | WriteEffect;

interface Walk {
  readonly checks: CheckTable;
  readonly effects: ShellEffect[];
  folder: string;
  pipefail: boolean;
  errexit: boolean;
  depth: number;
}

/** In the order in which they would happen. */
export function effectsOf(commandLine: string, checks: CheckTable): ShellEffect[] {
  const walk: Walk = { checks, effects: [], folder: '.', pipefail: false, errexit: false, depth: 0 };
  walkScript(parseShell(commandLine).script, true, walk);
  return walk.effects;
}

function walkScript(script: Script, statusShows: boolean, walk: Walk): void {
  const fates = fatesOf(script);
  for (const [index, statement] of script.entries()) {
    // With `set -e` a failure ends the script, except inside an `&&` list.
    const decides =
      fates[index] === 'decides' || (walk.errexit && fates[index] === 'overwritten' && statement.next === ';');
    for (const command of statement.pipeline) {
      const survivesPipe = walk.pipefail || command === statement.pipeline.at(-1);
      walkCommand(command, statusShows && decides && survivesPipe, walk);
    }
  }
}

type Fate = 'decides' | 'overwritten' | 'lost';

/** For each statement, whether the script can only succeed if it ran and succeeded. */
function fatesOf(script: Script): Fate[] {
  const fates: Fate[] = [];
  let following: Fate = 'decides';
  for (let index = script.length - 1; index >= 0; index--) {
    const { next, negated } = script[index] as Statement;
    if (next === ';' && index < script.length - 1) following = 'overwritten';
    if (next === '&' || (next === '||' && !exitsWithFailure(script[index + 1]))) following = 'lost';
    fates[index] = negated || script[index - 1]?.next === '||' ? 'lost' : following;
  }
  return fates;
}

/** As in `npm test || exit 1`. */
function exitsWithFailure(statement: Statement | undefined): boolean {
  const [command] = statement?.pipeline ?? [];
  return command?.type === 'simple' && command.words[0]?.text === 'exit' && command.words[1]?.text !== '0';
}

function walkCommand(command: Command, statusShows: boolean, walk: Walk): void {
  const values = command.type === 'simple' ? command.assignments.map(({ value }) => value) : [];
  for (const word of [...values, ...command.words])
    for (const script of scriptsIn(word.parts)) walkInner(script, false, walk);
  if (command.type === 'simple') {
    walkSimple(unwrapWithInput(command), statusShows, walk);
  } else if (command.type !== 'function') {
    addWrites(filesRedirectedTo(command.redirects), walk);
    const passesStatusOn = command.type === 'subshell' || command.type === 'group';
    for (const body of command.bodies) walkInner(body, statusShows && passesStatusOn, walk);
  }
}

/** `xargs sed -i s/a/b/` names no file, yet is given some. */
function unwrapWithInput(command: SimpleCommand): SimpleCommand {
  const inner = unwrap(command);
  const wrappers = command.words.slice(0, -inner.words.length);
  if (!wrappers.some(({ text }) => text === 'xargs')) return inner;
  return { ...inner, words: [...inner.words, literalWord(EACH_FILE)] };
}

function walkSimple(command: SimpleCommand, statusShows: boolean, walk: Walk): void {
  const words = command.words.map(({ text }) => text);
  if (words[0] === 'cd' || words[0] === 'pushd') walk.folder = resolveIn(walk.folder, words[1] ?? '~');
  if (words[0] === 'set') setOptions(words.join(' '), walk);
  addWrites(filesWrittenBy(command), walk);
  if (rewritesUnnamedFiles(command)) walk.effects.push({ type: 'write', path: walk.folder });
  for (const check of walk.checks(words)) {
    walk.effects.push({ type: 'check', ...check, scope: scopeOf(check), folder: walk.folder, statusShows });
  }
  walkContainer(command, statusShows, walk);
  for (const inner of innerOf(command)) {
    if (inner.type === 'command') walkSimple(unwrap(inner.command), false, walk);
    if (inner.type === 'script') walkInner(parseShell(inner.source.text).script, statusShows, walk);
  }
}

/** Only its checks count: its paths are not this machine's. */
function walkContainer(command: SimpleCommand, statusShows: boolean, walk: Walk): void {
  const contained = walk.depth < MAX_DEPTH ? runInContainer(command) : undefined;
  if (!contained) return;
  const effects: ShellEffect[] = [];
  walkSimple(unwrap(contained), statusShows, { ...walk, effects, depth: walk.depth + 1 });
  for (const effect of effects) if (effect.type === 'check') walk.effects.push(effect);
}

/** An inner script's `cd` and `set` end with it. */
function walkInner(script: Script, statusShows: boolean, walk: Walk): void {
  if (walk.depth < MAX_DEPTH) walkScript(script, statusShows, { ...walk, depth: walk.depth + 1 });
}

function setOptions(command: string, walk: Walk): void {
  if (/ [-+]\w*o pipefail/.test(command)) walk.pipefail = / -\w*o pipefail/.test(command);
  if (/ [-+]\w*e/.test(command)) walk.errexit = / -\w*e/.test(command);
}

function addWrites(files: readonly WrittenFile[], walk: Walk): void {
  for (const written of files.filter(({ change }) => change === 'write' || change === 'remove').flatMap(pathsOf)) {
    walk.effects.push({ type: 'write', path: resolveIn(walk.folder, written === EACH_FILE ? '.' : written) });
  }
}

/** `mv a.js src` changes `src/a.js`. Whether the target is a folder can only be told from the names. */
function pathsOf({ path: { text: target }, sources = [] }: WrittenFile): string[] {
  const lacksTheExtension = sources.some(({ text }) => path.extname(text) !== '') && path.extname(target) === '';
  const isFolder = sources.length > 1 || (sources.length === 1 && (target.endsWith('/') || lacksTheExtension));
  return isFolder ? sources.map(({ text }) => path.posix.join(target, path.posix.basename(text))) : [target];
}

function resolveIn(folder: string, written: string): string {
  return /^(?:[/~$]|[A-Za-z]:)/.test(written) ? written : path.posix.join(folder, written);
}
