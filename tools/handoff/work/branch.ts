import { optionOf, type VcsStep } from './vcs-steps.ts';

/** Lines in which git names the branch that is checked out. A line with no name says that there is none. */
const BRANCH_LINES = [
  "(?:Switched to (?:and reset |a new )?branch|Already on) '(.+)'",
  String.raw`On branch (\S+)`,
  // The first line of `git status --short --branch`
  String.raw`## (?!HEAD|No commits)([^\s.]+(?:\.[^\s.]+)*)(?:\.\.\.\S+(?: \[.*\])?)?`,
  // The first line of `git commit`
  String.raw`\[(\S+)(?: \(root-commit\))? [0-9a-f]{7,}\] .*`,
  'HEAD detached .*|Note: switching to .*',
];
const NAMES_THE_BRANCH = new RegExp(String.raw`^(?:${BRANCH_LINES.join('|')})\r?$`, 'gm');
const TELLS = /^(?:git (?:checkout|switch|status|commit|stash)|gh pr checkout)$/;

/** The branch that the line left checked out, `null` for none or an unknown one, or `undefined` if it does not tell. */
export function branchAfter(steps: readonly VcsStep[], output: string): string | null | undefined {
  const telling = steps.filter(({ action }) => TELLS.test(action));
  if (telling.length === 0 || telling.some(({ isHere }) => !isHere)) return undefined;
  // `## name` is also a heading of any Markdown that the line printed.
  const asksForIt = telling.some(
    ({ action, args }) => action === 'git status' && args.some((arg) => /^(?:-\w*b\w*|--branch)$/.test(arg)),
  );
  const lines = [...output.matchAll(NAMES_THE_BRANCH)].filter(([line]) => asksForIt || !line.startsWith('##'));
  const [, ...names] = lines.at(-1) ?? [];
  if (lines.length > 0) return names.find(Boolean) ?? null;
  const moves = telling.filter(({ hasSucceeded }) => hasSucceeded).map(movedQuietly);
  return moves.findLast((branch) => branch !== undefined);
}

/** `git checkout NAME` may mean a file, so only with `-q` or `-b` is its silence a change of branch. */
function movedQuietly({ action, args }: VcsStep): string | null | undefined {
  if (action === 'gh pr checkout' || args.includes('--detach')) return null;
  if (!/ (?:checkout|switch)$/.test(action) || args.includes('--')) return undefined;
  const created = optionOf(args, /^-q?[bBcC]$/);
  const [named, ...more] = args.filter((arg) => !arg.startsWith('-'));
  const isABranch = action === 'git switch' || (args.includes('-q') && more.length === 0 && !named?.includes('.'));
  return created ?? (isABranch ? (named ?? null) : undefined);
}
