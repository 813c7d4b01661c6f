import { optionValues, splitArguments } from '../../lib/shell/options.ts';
import type { SimpleCommand } from '../../lib/shell/syntax.ts';
import { programName } from '../../lib/shell/words.ts';

/** Matched against the command's words, joined by spaces. */
const REWRITERS = new RegExp(
  `^(?:${[
    // Formatters, and linters that fix.
    'black|isort|rustfmt',
    String.raw`(?:biome|eslint|golangci-lint|prettier|ruff|rubocop|stylelint|oxlint|npm|pnpm|yarn|bun|cargo|go|deno|dotnet|dart|mix|terraform|make|just|mise|task|turbo)(?: \S+)*? (?:--(?:write|fix|autocorrect(?:-all)?)|(?:\w+[:-])?(?:fix|format|fmt))`,
    String.raw`(?:gofmt|gofumpt|goimports|prettier|shfmt)(?: \S+)*? -w|(?:clang-format|yq)(?: \S+)*? -i|rubocop(?: \S+)*? -[aA]|g?awk -i inplace`,
    // Changes to the project's dependencies.
    String.raw`(?:npm|pnpm|yarn|bun|cargo|uv|poetry) (?!.* (?:-g|--global)\b)(?:add|remove|uninstall|update|upgrade)`,
    String.raw`(?:npm|pnpm|bun) i(?:nstall)?(?!.* (?:-g|--global|--no-save|--prefix)\b)(?: -\S+)* [^-\s]\S*`,
    'go (?:get|generate|mod tidy)',
  ].join('|')})(?: |$)`,
);
/** What follows `git` and its own options. A new branch alone leaves the files as they are. */
const CHANGES_THE_TREE =
  /^(?:am|cherry-pick|merge|pull|rebase|revert|reset .*--hard|clean (?:.* )?-[-\w]{0,8}f\w{0,8}|stash(?: (?:pop|apply|push|save|-\S+)|$)|(?:checkout|switch)(?!.* -- )(?!(?: -q)? -[bBcC] \S+(?: -q)?$) \S+)(?: |$)/;
const ONLY_LOOKS = /^--?(?:check(?:-only|-formatted)?|diff|dry-run|help|version|verify-no-changes)$/;

/** The folder in which a command changes files that its arguments do not name: a formatter, or git moving the tree. */
export function foldersRewrittenBy(command: SimpleCommand): string[] {
  const program = programName(command);
  const args = command.words.slice(1).map(({ text }) => text);
  if (program === 'git') {
    const own = splitArguments(command.words.slice(1), { valued: '-C -c', leadingOnly: true });
    const changesTheTree = CHANGES_THE_TREE.test(own.operands.map(({ text }) => text).join(' '));
    return changesTheTree ? [optionValues(own, '-C').at(-1)?.text ?? '.'] : [];
  }
  return !args.some((arg) => ONLY_LOOKS.test(arg)) && REWRITERS.test([program, ...args].join(' ')) ? ['.'] : [];
}
