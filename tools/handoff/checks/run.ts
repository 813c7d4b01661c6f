import { commandLine } from '../../lib/text/wording.ts';
import type { CheckResult } from '../payload.ts';
import type { SitedCheck } from './check.ts';
import type { CheckKind } from './output/tool-report.ts';
import type { Scope } from './scope.ts';

export interface ScopedCheck extends SitedCheck {
  readonly scope: Scope;
}

/** One run of one check, as it was judged. */
export interface Run extends Pick<CheckResult, 'result' | 'seq' | 'command'> {
  readonly check: ScopedCheck;
  /** When it began, on the digest's clock. */
  readonly at: number;
  /** Only where it is the check's own. */
  readonly exitCode: number | undefined;
  readonly isReadFromOutput: boolean;
  /** The runner's closing words. */
  readonly summary: string | undefined;
  /** Of a run that failed: its output, or the lines of it that say why. */
  readonly output: string;
  /** For a task, the checks that it was seen to run. */
  readonly parts: readonly ScopedCheck[];
  readonly kinds: readonly CheckKind[];
  /** The tools that failed in it or, where none is known to have, all that took part. */
  readonly tools: readonly string[];
}

/** The check as a line that can be typed. Runs with one label are runs of one check. */
export function labelOf({ name, args, site: { folder, place, workspace } }: ScopedCheck): string {
  const command = `${name} ${commandLine(args, 'linux')}`.trimEnd();
  const where = [workspace, place].filter((part) => part !== undefined).join(', ');
  return `${folder === '.' ? '' : `cd ${folder} && `}${command}${where === '' ? '' : ` # in ${where}`}`;
}
