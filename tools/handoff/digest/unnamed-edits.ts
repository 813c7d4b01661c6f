import { splitArguments } from '../../lib/shell/options.ts';
import type { SimpleCommand } from '../../lib/shell/syntax.ts';
import { fedText } from '../../lib/shell/unwrap.ts';
import { programName } from '../../lib/shell/words.ts';

/** Matched against the command's words, joined by spaces. */
const REWRITERS = new RegExp(
  `^(?:${[
    // Formatters, and linters that fix.
    'black|isort|rustfmt',
    String.raw`(?:biome|eslint|prettier|ruff|rubocop|stylelint|oxlint|npm|pnpm|yarn|bun|cargo|go|deno|dotnet|dart|mix|terraform|make|just)(?: \S+)*? (?:--(?:write|fix|autocorrect(?:-all)?)|(?:\w+:)?(?:fix|format|fmt))`,
    String.raw`(?:gofmt|goimports|prettier)(?: \S+)*? -w|(?:clang-format|yq)(?: \S+)*? -i|rubocop(?: \S+)*? -[aA]|g?awk -i inplace`,
    // Changes to the project's dependencies.
    String.raw`(?:npm|pnpm|yarn|bun|cargo|uv|poetry) (?!.* (?:-g|--global)\b)(?:add|remove|uninstall|update|upgrade)`,
    String.raw`(?:npm|pnpm|bun) i(?:nstall)?(?!.* (?:-g|--global|--no-save|--prefix)\b)(?: -\S+)* [^-\s]\S*`,
    'go (?:get|generate|mod tidy)',
    '(?:set|add)-content|out-file',
  ].join('|')})(?: |$)`,
);
/** What follows `git` and its own options. A new branch alone leaves the files as they are. */
const CHANGES_THE_TREE =
  /^(?:am|cherry-pick|merge|pull|rebase|revert|reset .*--hard|clean .*-\w*f\w*|stash(?: (?:pop|apply|push|save|-\S+)|$)|(?:checkout|switch)(?!.* -- )(?!(?: -q)? -[bBcC] \S+(?: -q)?$) \S+)(?: |$)/;
const INTERPRETERS = /^(?:python[\d.]*|node|ruby|perl)$/;
const WRITES_A_FILE =
  /\b(?:write_text|write_bytes|(?:write|append)File(?:Sync)?|File\.write)\(|\bopen\([^()\n]{0,200}, *['"][wa]/;

/** Whether a command changes files that its arguments do not name: a formatter, git moving the tree, an inline script. */
export function rewritesUnnamedFiles(command: SimpleCommand): boolean {
  const program = programName(command);
  const args = command.words.slice(1).map(({ text }) => text);
  if (program === 'git') {
    const { operands } = splitArguments(command.words.slice(1), { valued: '-C -c', leadingOnly: true });
    return CHANGES_THE_TREE.test(operands.map(({ text }) => text).join(' '));
  }
  if (INTERPRETERS.test(program)) return WRITES_A_FILE.test([...args, fedText(command.redirects)?.text].join(' '));
  const onlyLooks = args.some((arg) => /^--?(?:check(?:-only)?|diff|dry-run|version|verify-no-changes)$/.test(arg));
  return !onlyLooks && REWRITERS.test([program, ...args].join(' '));
}
