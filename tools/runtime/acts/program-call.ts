import type { Inner } from '../../lib/shell/inner.ts';
import type { SimpleCommand } from '../../lib/shell/syntax.ts';
import type { Subject } from './act.ts';
import type { SortedArguments } from './arguments.ts';
import type { Scope } from './expand.ts';

/** One program in a command line, with what the line shows around it. */
export interface ProgramCall {
  /** Expanded. */
  readonly command: SimpleCommand;
  readonly args: SortedArguments;
  readonly scope: Scope;
  readonly subjects: readonly Subject[];
  /** Given where it only starts other commands on this machine, which are judged on their own. */
  readonly wraps: readonly Inner[] | undefined;
  /** In a container or on another machine. */
  readonly elsewhere: boolean | undefined;
  /** The text that is piped in, where the command line shows it. */
  readonly piped: string | undefined;
  /** The variables from outside the line that its words were written with, such as `$API_KEY`. */
  readonly variables: readonly string[];
  /** The commands before it in the line, each as its program and operands. */
  readonly earlier: readonly (readonly string[])[];
}
