// What a command was seen to do to the repository and its remote: commits, pushes, pull requests and branches.
import type { Milestone } from '../payload.ts';
import { optionOf, type VcsStep } from './vcs-steps.ts';

export type Sighting = Omit<Milestone, 'seq'>;

const COMMITTED = /^\[(\S+|detached HEAD)(?: \(root-commit\))? ([0-9a-f]{7,40})\] (.*)$/gm;
const PUSHED = /^ [ +*-] +(?:\[new (?:branch|tag)\]|[0-9a-f]{7,}\.{2,3}[0-9a-f]{7,}) +\S+ +-> +(\S+)/gm;
const LINK = /^https:\/\/\S+\/(?:pull|issues|merge_requests|releases\/tag)\/\S+$/gm;
const HEREDOC_OPENING = /^\$\(cat <<.*\n/;
/** Git's own line for each of these. */
const SAID_BY_GIT: readonly (readonly [action: RegExp, line: RegExp, kind: Milestone['kind']])[] = [
  [/^(?:git (?:checkout|switch)|gh pr checkout)$/, /^Switched to .*branch '.*'/gm, 'branch'],
  [/^git branch$/, /^Deleted branch .*/gm, 'branch'],
  [/^git worktree$/, /^Preparing worktree \((?!detached).*/gm, 'branch'],
  [/^git (?:rebase|pull)$/, /^Successfully rebased .*/gm, 'history'],
  [/^git (?:merge|pull)$/, /^Merge made by .*|^Updating [0-9a-f]+\.\.[0-9a-f]+(?=\r?\nFast-forward)/gm, 'history'],
  [/^git reset$/, /^HEAD is now at .*/gm, 'history'],
];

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
  const message = optionOf(step.args, /^(?:-\w*m|--message)$/)?.replace(HEREDOC_OPENING, '');
  return message?.trim().split('\n')[0] ?? typed(step);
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
  const title = links.length === 1 ? optionOf(args, /^(?:-t|--title)$/) : undefined;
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
