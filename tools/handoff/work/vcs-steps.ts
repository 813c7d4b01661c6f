// The git and forge commands in a command line.
import { holds } from '../shell/facts.ts';
import type { Line, LineStep } from '../shell/line.ts';
import { isScratch } from '../shell/scratch-paths.ts';

const PROGRAMS = ['git', 'gh', 'glab'];
const COMPLAINS = /error|fatal|fail|rejected|nothing (?:added )?to commit|no changes added|aborting/i;
/** A path that leaves the session's folder, or enters a worktree inside it. */
const ANOTHER_CHECKOUT = /^(?:[/~$]|\.\.|\w:)|worktrees\//;

/** One git or `gh` command of a line. */
export interface VcsStep {
  /** Such as `git commit` or `gh pr create`. */
  readonly action: string;
  readonly args: readonly string[];
  readonly hasSucceeded: boolean;
  /** It ran in the session's own checkout. */
  readonly isHere: boolean;
}

export function vcsSteps({ steps, onSuccess }: Line, exitCode: number | undefined, output: string): VcsStep[] {
  // Git prints an error when it fails, even with `-q`. This says whether that error would have reached the output.
  const wouldHaveShown = ({ isOptional, route }: LineStep): boolean =>
    !(isOptional || route.dropsErrors || route.filters.length > 0);
  const hasSucceeded = (step: LineStep): boolean =>
    exitCode === 0 && (holds(onSuccess, step.fact) || (wouldHaveShown(step) && !COMPLAINS.test(output)));
  return steps.flatMap((step) => {
    if (!PROGRAMS.includes(step.words[0] ?? '') || step.site.place !== undefined) return [];
    const { action, args, folder } = partsOf(step);
    if (isScratch(folder)) return [];
    return { action, args, hasSucceeded: hasSucceeded(step), isHere: !ANOTHER_CHECKOUT.test(folder) };
  });
}

/** The value of the first option whose name matches. */
export function optionOf(args: readonly string[], name: RegExp): string | undefined {
  return args.find((_, index) => name.test(args[index - 1] ?? ''));
}

function partsOf({ words, site }: LineStep): Pick<VcsStep, 'action' | 'args'> & { folder: string } {
  const [program = '', ...rest] = words;
  const start = rest.findIndex((word, index) => !word.startsWith('-') && !/^-[Cc]$/.test(rest[index - 1] ?? ''));
  const end = start + (program === 'git' ? 1 : 2);
  const folder = optionOf(rest.slice(0, start), /^-C$/) ?? site.folder;
  return { action: [program, ...rest.slice(start, end)].join(' '), args: rest.slice(end), folder };
}
