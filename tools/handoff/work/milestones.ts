// What a command was seen to do to the repository and its remote: commits, pushes, pull requests and branches.

import type { Milestone } from '../payload.ts';
import { holds } from '../shell/facts.ts';
import type { Line, LineStep } from '../shell/line.ts';
import { isScratch } from '../shell/scratch-paths.ts';

export type Sighting = Omit<Milestone, 'seq'>;

/** One git or `gh` command of a line. */
export interface VcsStep {
  /** Such as `git commit` or `gh pr create`. */
  readonly action: string;
  readonly args: readonly string[];
  readonly hasSucceeded: boolean;
  /** It ran in the session's own checkout. */
  readonly isHere: boolean;
}

const COMPLAINS = /error|fatal|fail|rejected|nothing (?:added )?to commit|no changes added|aborting/i;
const COMMITTED = /^\[(\S+|detached HEAD)(?: \(root-commit\))? ([0-9a-f]{7,40})\] (.*)$/gm;
const PUSHED = /^ [ +*-] +(?:\[new (?:branch|tag)\]|[0-9a-f]{7,}\.{2,3}[0-9a-f]{7,}) +\S+ +-> +(\S+)/gm;
const LINK = /^https:\/\/\S+\/(?:pull|issues|merge_requests|releases\/tag)\/\S+$/gm;
/** Git's own line for each of these. */
const SAID_BY_GIT: readonly (readonly [action: RegExp, line: RegExp, kind: Milestone['kind']])[] = [
  [/^(?:git (?:checkout|switch)|gh pr checkout)$/, /^Switched to .*branch '.*'/gm, 'branch'],
  [/^git branch$/, /^Deleted branch .*/gm, 'branch'],
  [/^git worktree$/, /^Preparing worktree .*/gm, 'branch'],
  [/^git (?:rebase|pull)$/, /^Successfully rebased .*/gm, 'history'],
  [/^git (?:merge|pull)$/, /^Merge made by .*|^Updating [0-9a-f]+\.\.[0-9a-f]+(?=\r?\nFast-forward)/gm, 'history'],
  [/^git reset$/, /^HEAD is now at .*/gm, 'history'],
];

export function vcsSteps({ steps, onSuccess }: Line, exitCode: number | undefined, output: string): VcsStep[] {
  // Git always says so when it fails, even with `-q`.
  const hasSucceeded = ({ fact, isOptional, route }: LineStep): boolean =>
    exitCode === 0 &&
    (holds(onSuccess, fact) ||
      !(isOptional || route.dropsErrors || route.filters.length > 0 || COMPLAINS.test(output)));
  return steps.flatMap((step) => {
    const found =
      /^(?:git|gh|glab)$/.test(step.words[0] ?? '') && step.site.place === undefined ? actionOf(step) : undefined;
    if (!found || isScratch(found.folder)) return [];
    const { action, args, folder } = found;
    return {
      action,
      args,
      hasSucceeded: hasSucceeded(step),
      isHere: !/^(?:[/~$]|\.\.|\w:)|worktrees\//.test(folder),
    };
  });
}

export function milestonesIn(steps: readonly VcsStep[], output: string): Sighting[] {
  const ran = (action: RegExp): VcsStep[] => steps.filter((step) => action.test(step.action));
  const saidByGit = SAID_BY_GIT.flatMap(([action, line, kind]) =>
    ran(action)
      .slice(0, 1)
      .flatMap((step) => (output.match(line) ?? []).map((text) => ({ kind, text: withItsCommand(kind, step, text) }))),
  );
  return [
    ...saidByGit,
    ...commits(ran(/^git (?:commit|cherry-pick|revert)$/), output),
    ...pushes(ran(/^git push$/), output),
    ...ran(/ (?:pr|mr|issue|release) create$/)
      .slice(0, 1)
      .flatMap((step) => opened(step, output)),
    ...ran(/ (?:pr|mr|issue) (?:merge|close|ready)$/).flatMap((step): Sighting[] =>
      step.hasSucceeded ? [{ kind: 'remote', text: typed(step) }] : [],
    ),
  ];
}

function actionOf({
  words: [program = '', ...rest],
  site,
}: LineStep): Pick<VcsStep, 'action' | 'args'> & { folder: string } {
  const start = rest.findIndex((word, index) => !word.startsWith('-') && !/^-[Cc]$/.test(rest[index - 1] ?? ''));
  const end = start + (program === 'git' ? 1 : 2);
  const folder = rest.slice(0, start).find((_, index) => rest[index - 1] === '-C') ?? site.folder;
  return { action: [program, ...rest.slice(start, end)].join(' '), args: rest.slice(end), folder };
}

function commits(steps: readonly VcsStep[], output: string): Sighting[] {
  if (steps.length === 0) return [];
  const amends = steps.some(({ args }) => args.includes('--amend'));
  const printed = Array.from(output.matchAll(COMMITTED), ([, branch = '', hash = '', subject = '']): Sighting => {
    return { kind: amends ? 'amend' : 'commit', hash, branch, text: subject.trimEnd() };
  });
  if (printed.length > 0) return printed;
  // With `-q` git prints no hash, but a `git log --oneline` often follows.
  return steps
    .filter(({ hasSucceeded }) => hasSucceeded)
    .map(subjectOf)
    .map((text) => {
      const logged = output.split('\n').find((line) => line.trimEnd().endsWith(` ${text}`));
      return { kind: amends ? 'amend' : 'commit', text, hash: /^[0-9a-f]{7,40}(?= )/.exec(logged ?? '')?.[0] };
    });
}

function subjectOf(step: VcsStep): string {
  const message = step.args.find((_, index) => /^(?:-\w*m|--message)$/.test(step.args[index - 1] ?? ''));
  return (
    message
      ?.replace(/^\$\(cat <<.*\n/, '')
      .trim()
      .split('\n')[0] ?? typed(step)
  );
}

function pushes(steps: readonly VcsStep[], output: string): Sighting[] {
  const real = steps.filter(({ args }) => !args.includes('--dry-run'));
  const printed = real.length > 0 ? [...output.matchAll(PUSHED)] : [];
  if (printed.length > 0)
    return printed.map(([text, branch]) => ({ kind: 'push', branch, text: text.trim().replace(/\s+/g, ' ') }));
  return real.filter(({ hasSucceeded }) => hasSucceeded).map((step) => ({ kind: 'push', text: typed(step) }));
}

function opened({ args }: VcsStep, output: string): Sighting[] {
  const links = output.includes('already exists') ? [] : (output.match(LINK) ?? []);
  const title =
    links.length === 1 ? args.find((_, index) => /^(?:-t|--title)$/.test(args[index - 1] ?? '')) : undefined;
  return links.map((link) => ({ kind: 'opened', text: title === undefined ? link : `${link} ${title}` }));
}

/** "Merge made by the 'ort' strategy" does not say what was merged. */
function withItsCommand(kind: Milestone['kind'], step: VcsStep, text: string): string {
  return kind === 'history' ? `${typed(step)}: ${text.trim()}` : text.trim();
}

function typed({ action, args }: VcsStep): string {
  const firstText = args.findIndex((arg) => /\s/.test(arg));
  return [action, ...(firstText < 0 ? args : [...args.slice(0, firstText), '…'])].join(' ');
}
