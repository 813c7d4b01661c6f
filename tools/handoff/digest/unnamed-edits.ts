import type { SimpleCommand } from '../../lib/shell/syntax.ts';
import { fedText } from '../../lib/shell/unwrap.ts';
import { programName } from '../../lib/shell/words.ts';

const FIXERS =
  /^(?:biome|eslint|prettier|ruff|rubocop|stylelint|oxlint|gofmt|goimports|clang-format|npm|pnpm|yarn|bun|cargo)$/;
const FIXING_WORD = /^(?:--(?:write|fix|autocorrect(?:-all)?)|(?:\w+:)?(?:fix|format|fmt))$/;
const SHORT_FIXING_FLAG: Readonly<Record<string, string>> = {
  gofmt: '-w',
  goimports: '-w',
  prettier: '-w',
  'clang-format': '-i',
};
const CHANGES_THE_TREE =
  /^git (?:cherry-pick|merge|pull|rebase|revert|reset .*--hard|stash(?: (?:pop|apply|push)\b|$))(?:$|\s)/;
const INTERPRETERS = /^(?:python[\d.]*|node|ruby|perl)$/;
const WRITES_A_FILE =
  /\b(?:write_text|write_bytes|(?:write|append)File(?:Sync)?|File\.write)\(|\bopen\([^()\n]{0,200}, *['"][wa]/;

/** Whether a command changes files that its arguments do not name: a formatter, git moving the tree, an inline script. */
export function rewritesUnnamedFiles(command: SimpleCommand): boolean {
  const program = programName(command);
  const args = command.words.slice(1).map(({ text }) => text);
  if (program === 'git') return CHANGES_THE_TREE.test(['git', ...args].join(' '));
  if (INTERPRETERS.test(program)) return WRITES_A_FILE.test([...args, fedText(command.redirects)?.text].join(' '));
  if (args.includes('--check')) return false;
  return (
    program === 'black' ||
    (FIXERS.test(program) && args.some((arg) => FIXING_WORD.test(arg) || arg === SHORT_FIXING_FLAG[program]))
  );
}
