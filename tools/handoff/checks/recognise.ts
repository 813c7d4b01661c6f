// Knows a check by what its command means: a tool's name, a task's name or a script's name.

import path from 'node:path';
import { groupBy } from '../../lib/collections/group-by.ts';
import { once } from '../../lib/laziness/once.ts';
import type { Check } from './check.ts';
import type { CheckKind } from './output/tool-report.ts';
import { kindsOfTask } from './task-names.ts';
import { checksAmongTasks } from './task-runners.ts';
import { CHECK_BY_FLAG, TOOL_NAMES, toolOf } from './tools.ts';

const INTERPRETER = /^(?:python[\d.]*|py|php|ruby|perl|bash|sh|zsh)$/;
const INTERPRETER_OPTION = /^-(?:[Bbdeuvx]+|[IWX].*|3[.\d]*)$/;
const RUNS_A_SCRIPT = /^(?:node|tsx|ts-node|bun)$/;
const RUNS_NOTHING =
  /^(?:--(?:help|version|init|list|list-?tests|collect-only|co|dry-run|showConfig|print-config|watch(?:All)?|ui)|-h|-list|-version)$/i;
/** A file of tests that is run directly. */
const TEST_FILE = /[._-](?:tests?|spec)\.(?:[cm]?[jt]s|py|rb|sh)$|^test_\w+\.(?:py|rb)$|^test[-_][\w-]+\.sh$/;
const SCRIPT_ENDING = /\.(?:sh|bash|ps1|py|rb|[cm]?[jt]s)$/;
/** The name of a script that is a check. `check-ports.sh` may be anything, and is known by its output only. */
const ENDS_IN_A_CHECK = /[._-](?:lint|checks?|build|verify)\.sh$/;
const CHECK_SCRIPT =
  /^(?:run[-_]?)?(?:(?:unit|all|e2e|integration|smoke)[-_]?)?(?:tests?|specs?|lint|checks?|typecheck|build|verify|validate|ci|precommit|presubmit)(?:[-_](?:all|unit|e2e|integration|ci))?$/i;
const FOLDER_OPTION = /^--(?:manifest-path|cwd)(?:=|$)/;
const MAX_INTERPRETERS = 3;
const SYSTEM_FOLDER = /^\/(?:usr\/)?bin\//;

const knownTools = once(() => byProgram(TOOL_NAMES));

/** The checks that one command runs: several for `make lint test`. */
export type CheckTable = (words: readonly string[]) => Check[];

interface Entry {
  readonly words: readonly string[];
  readonly kind: CheckKind | undefined;
}

export function checkTable(configured: readonly string[]): CheckTable {
  const own = byProgram(configured.map((name) => [name, undefined]));
  const asTool = (words: readonly string[]): Check[] => listed(knownTools(), words) ?? byFlag(words);
  return (written) => {
    const words = plainWords(written);
    if (words.some((word) => RUNS_NOTHING.test(word)) || /^(?:tsc|eslint) -v$/.test(words.join(' '))) return [];
    const finders = [
      () => asTool(words),
      () => checksAmongTasks(words, asTool),
      () => listed(own, words) ?? [],
      () => asScript(written),
    ];
    return finders.reduce<Check[]>((found, find) => (found.length > 0 ? found : find()), []);
  };
}

function byProgram(names: readonly (readonly [string, CheckKind | undefined])[]): Map<string, Entry[]> {
  const entries = names.map(([name, kind]) => ({ words: plainWords(name.trim().split(/\s+/)), kind }));
  return groupBy(entries, ({ words }) => words[0]?.toLowerCase() ?? '');
}

function listed(entries: Map<string, Entry[]>, words: readonly string[]): Check[] | undefined {
  const entry = entries
    .get(words[0]?.toLowerCase() ?? '')
    ?.find((candidate) => candidate.words.every((word, index) => index === 0 || words[index] === word));
  if (!entry) return undefined;
  const [name, args] = [entry.words.join(' '), words.slice(entry.words.length)];
  if (entry.kind === undefined) return [{ name, args, kinds: kindsOfTask(name) ?? [], task: name }];
  if (name === 'xcodebuild' && args.some((arg) => /^test(?:-without-building)?$/.test(arg)))
    return [{ name, args, kinds: ['test'], tool: name }];
  const onlyCompiles =
    entry.kind === 'test' && (args.includes('--no-run') || (name === 'go test' && args.includes('-c')));
  const tool = onlyCompiles ? name.replace(/ test$/, ' build') : toolOf(name);
  return [{ name, kinds: [onlyCompiles ? 'build' : entry.kind], tool, ...withFolderApart(args) }];
}

/** `cargo test --manifest-path web/Cargo.toml` is `cargo test` in `web`. */
function withFolderApart(args: readonly string[]): Pick<Check, 'args' | 'site'> {
  const index = args.findIndex((arg) => FOLDER_OPTION.test(arg));
  if (index < 0) return { args };
  const [, attached] = args[index]?.split(/=(.*)/s) ?? [];
  const folder = (attached ?? args[index + 1] ?? '').replace(/Cargo\.toml$/, '.');
  const rest = args.slice(index + (attached === undefined ? 2 : 1));
  return { args: [...args.slice(0, index), ...rest], site: { folder } };
}

function byFlag(words: readonly string[]): Check[] {
  for (const [program, flag, kind] of CHECK_BY_FLAG) {
    const length = words.includes(flag) ? [1, 2].find((count) => program.test(words.slice(0, count).join(' '))) : 0;
    if (!length) continue;
    const leading = words.slice(0, length).join(' ');
    const name = `${leading} ${flag}`;
    const args = words.slice(length).filter((arg) => arg !== flag);
    return [{ name, args, kinds: [kind], tool: toolOf(kind === 'test' ? name : leading) }];
  }
  return [];
}

/** `./test.sh`, `scripts/check` and `python tests/test_cart.py`. */
function asScript(written: readonly string[]): Check[] {
  const [first = '', ...rest] = written;
  const program = programOf(first);
  const isInterpreted = INTERPRETER.test(program) || RUNS_A_SCRIPT.test(program);
  const position = isInterpreted ? 1 + rest.findIndex((word) => !word.startsWith('-') && word !== 'run') : 0;
  const script = (written[position] ?? '').replaceAll('\\', '/');
  const file = path.posix.basename(script);
  const isPath = SCRIPT_ENDING.test(file) || (script.includes('/') && !SYSTEM_FOLDER.test(script));
  if (!isPath || /\s/.test(script) || (isInterpreted && written.includes('-n'))) return [];
  const isShell = !isInterpreted || program.endsWith('sh');
  const name = isShell ? script.replace(/^(?![./~$]|\w:)/, './') : written.slice(0, position + 1).join(' ');
  const args = written.slice(position + 1);
  if (TEST_FILE.test(file)) return [{ name, args, kinds: ['test'], script }];
  const task = file.replace(SCRIPT_ENDING, '');
  return CHECK_SCRIPT.test(task) || ENDS_IN_A_CHECK.test(file)
    ? [{ name, args, task, kinds: kindsOfTask(task) ?? [], script }]
    : [];
}

/** `pytest` for `python -u -m pytest`, `jest` for `node node_modules/.bin/jest`, `cargo test` for `cargo +nightly test`. */
function plainWords([first = '', ...rest]: readonly string[], depth = 0): string[] {
  const program = programOf(first);
  if (depth >= MAX_INTERPRETERS) return [program, ...rest];
  const after = (isSkipped: (word: string, index: number) => boolean): string[] => {
    const start = rest.findIndex((word, index) => !isSkipped(word, index));
    return start < 0 ? [] : rest.slice(start);
  };
  if (program === 'cargo') return [program, ...after((word) => /^(?:\+|-q$|--(?:locked|offline|frozen)$)/.test(word))];
  if (program === 'node') {
    const [script = '', ...args] = after((word) => word.startsWith('-'));
    if (/node_modules[\\/]/.test(script)) return plainWords([script.replace(/\.[cm]?js$/, ''), ...args], depth + 1);
  }
  if (!INTERPRETER.test(program)) return [program, ...rest];
  const script = after(
    (word, index) => word === '-m' || INTERPRETER_OPTION.test(word) || /^-[WX]$/.test(rest[index - 1] ?? ''),
  );
  return script[0] && !script[0].startsWith('-') ? plainWords(script, depth + 1) : [program, ...rest];
}

function programOf(written: string): string {
  return path.win32.basename(written).replace(/\.(?:exe|cmd|bat)$|(?<=.)@[\w.^~-]+$/i, '');
}
