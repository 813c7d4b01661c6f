// Where the walk of a command line stands, and what it has found.
import type { Script, SimpleCommand } from '../../lib/shell/syntax.ts';
import { type Facts, NO_FACTS, numberedFact, type Outcome } from './facts.ts';
import type { OutputRoute } from './output-route.ts';
import type { ShellState } from './shell-state.ts';
import type { Step, Witness } from './step.ts';

/** What the walk has found so far, and the functions with which to walk a script inside a command. */
export interface Trail {
  readonly steps: Step[];
  readonly witnesses: Witness[];
  factCount: number;
  /** Some of the line was nested too deeply to follow. */
  isCut: boolean;
  walkScript(script: Script, before: Outcome, at: Position): Outcome;
  walkApart(at: Position, known: Facts, walk: (inside: Position) => Outcome): Outcome;
}

export interface Position {
  readonly trail: Trail;
  readonly shell: ShellState;
  readonly route: OutputRoute;
  readonly depth: number;
  /** In a condition, or before `&&` or `||`, where a failure does not end the shell even under `set -e`. */
  readonly ignoresErrexit: boolean;
  /** In a loop or a function, where one success says nothing of the other runs. */
  readonly mayRepeat: boolean;
  readonly inBranch?: boolean;
  readonly taskRunner?: SimpleCommand;
}

/** Returns the fact that it succeeded. */
export function addStep(command: SimpleCommand, needs: Facts, at: Position): Facts {
  const fact = command.words.length > 0 ? newFact(at) : NO_FACTS;
  if (command.words.length + command.redirects.length > 0) {
    const { shell, route, taskRunner, inBranch = false, mayRepeat } = at;
    at.trail.steps.push({
      command,
      site: shell.site,
      fact,
      needs,
      isOptional: inBranch || mayRepeat,
      route,
      taskRunner,
    });
  }
  return fact;
}

/** A step that may run many times gets none, since one success says nothing of the other runs. */
export function newFact({ trail, mayRepeat }: Position): Facts {
  return mayRepeat ? NO_FACTS : numberedFact(trail.factCount++);
}
