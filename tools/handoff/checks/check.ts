import type { Site } from '../shell/step.ts';
import type { CheckKind } from './output/tool-report.ts';

/** A test, lint, type-check or build command. */
export interface Check {
  /** The same for every spelling of one check, such as `npm test` for `npm run test`. */
  readonly name: string;
  readonly args: readonly string[];
  /** What its name promises. None for a name such as `check`, which may stand for anything. */
  readonly kinds: readonly CheckKind[];
  /** The program that does the checking, where the command names it. */
  readonly tool?: string;
  /** The project's own name for it, where a task runner or a script stands in between: `test:unit`. */
  readonly task?: string;
  /** The file of a script. */
  readonly script?: string;
  /** Where its own options send it, from where it was started. */
  readonly site?: Partial<Site>;
}

export interface SitedCheck extends Check {
  readonly site: Site;
}
