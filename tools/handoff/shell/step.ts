import type { SimpleCommand } from '../../lib/shell/syntax.ts';
import type { Facts } from './facts.ts';
import type { OutputRoute } from './output-route.ts';

/** What `find -exec` and `xargs` put a file's name in place of. */
export const EACH_FILE = '{}';

/** Where a command runs. */
export interface Site {
  /** From the folder in which the line began, unless it is absolute. */
  readonly folder: string;
  /** A container or another machine. */
  readonly place?: string;
  /** The package of a monorepo that an option picked. */
  readonly workspace?: string;
}

/** One program that a command line runs, with its wrappers taken off and the known variables filled in. */
export interface Step {
  readonly command: SimpleCommand;
  /** The wrapper around it, where that may take its name for a task's, as `pixi run test` does. */
  readonly taskRunner?: SimpleCommand;
  readonly site: Site;
  /** That it ran and succeeded. */
  readonly fact: Facts;
  /** What holds if it ran at all. */
  readonly needs: Facts;
  /** In a branch, a loop or after `||`, so that it may not have run even if all it needs succeeded. */
  readonly isOptional: boolean;
  readonly route: OutputRoute;
}

/** A witness is an `echo` whose line, if it is in the output, shows how earlier steps ended. */
export interface Witness {
  /** The whole line, or what stands before the exit code in it. */
  readonly text: string;
  readonly printsExitCode: boolean;
  /** What holds if the line is there, and any exit code in it is 0. */
  readonly shows: Facts;
}

export interface WalkedLine {
  /** In the order written. */
  readonly steps: readonly Step[];
  readonly witnesses: readonly Witness[];
  /** What holds if the line exits 0. */
  readonly onSuccess: Facts;
}
