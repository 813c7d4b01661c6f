// Follows a recorded command line as the shell would, to learn which programs it ran and what its exit code says of
// each. A fact is claimed only if it holds on every way through the line.
import type {
  Command,
  CompoundCommand,
  ParsedShell,
  Script,
  SimpleCommand,
  Statement,
} from '../../lib/shell/syntax.ts';
import { literalWord, scriptsIn } from '../../lib/shell/words.ts';
import {
  ERREXIT,
  eitherWay,
  type Facts,
  holds,
  NO_FACTS,
  OPTIONS,
  type Outcome,
  PIPEFAIL,
  UNREACHABLE,
  unchanged,
} from './facts.ts';
import { OPAQUE } from './filters.ts';
import { type OutputRoute, pipedInto, redirected, TO_THE_LOG, throughFilter } from './output-route.ts';
import { newShell, subshellOf } from './shell-state.ts';
import type { WalkedLine } from './step.ts';
import { addStep, type Position, type Trail } from './trail.ts';
import { redirectsWithVariables, withVariables } from './variables.ts';
import { walkSimple } from './walk-simple.ts';

const MAX_DEPTH = 12;
const MAX_FILTERS = 8;
/** Stands for what could not be read, so that a failure which it prints still has an owner. */
const UNREAD_PART: SimpleCommand = { type: 'simple', assignments: [], words: [literalWord('sh')], redirects: [] };

export function walkLine({ script, problem }: ParsedShell): WalkedLine {
  const trail: Trail = { steps: [], witnesses: [], factCount: 0, isCut: false, walkScript, walkApart };
  const shell = newShell({ folder: '.' });
  const start: Position = { trail, shell, route: TO_THE_LOG, depth: 0, ignoresErrexit: false, mayRepeat: false };
  const { succeeded } = walkApart(start, NO_FACTS, (inside) => walkScript(script, unchanged(NO_FACTS), inside));
  if (trail.isCut || problem !== undefined)
    addStep(UNREAD_PART, NO_FACTS, { ...start, mayRepeat: true, route: { filters: [OPAQUE] } });
  return { steps: trail.steps, witnesses: trail.witnesses, onSuccess: succeeded };
}

function walkScript(script: Script, before: Outcome, outer: Position): Outcome {
  if (outer.depth >= MAX_DEPTH) {
    outer.trail.isCut = true;
    return unchanged(eitherWay(before) & ~OPTIONS);
  }
  const at = { ...outer, depth: outer.depth + 1 };
  let outcome = before;
  for (const list of andOrLists(script)) {
    if (list.at(-1)?.next === '&') {
      const background = { ...at, shell: subshellOf(at.shell), route: { ...at.route, inBackground: true } };
      walkList(list, outcome, background);
      at.shell.headOfPipe = NO_FACTS;
      outcome = unchanged(eitherWay(outcome));
    } else {
      outcome = walkList(list, outcome, at);
    }
  }
  return outcome;
}

/** In a process of its own, whose folder, variables, options and `exit` end with it. */
function walkApart(outer: Position, known: Facts, walk: (inside: Position) => Outcome): Outcome {
  const shell = subshellOf(outer.shell);
  const succeeded = walk({ ...outer, shell }).succeeded & shell.leftWithSuccess;
  return { succeeded: (succeeded & ~OPTIONS) | known, failed: known };
}

function andOrLists(script: Script): Statement[][] {
  const lists: Statement[][] = [[]];
  for (const statement of script) {
    lists.at(-1)?.push(statement);
    if (statement.next === ';' || statement.next === '&') lists.push([]);
  }
  return lists.filter((list) => list.length > 0);
}

function walkList(list: readonly Statement[], before: Outcome, at: Position): Outcome {
  let outcome = before;
  let mayBeSkipped = false;
  for (const [index, statement] of list.entries()) {
    const operator = list[index - 1]?.next;
    const entry = {
      succeeded: operator === '||' ? UNREACHABLE : outcome.succeeded,
      failed: operator === '&&' ? UNREACHABLE : outcome.failed,
    };
    const ignoresErrexit = at.ignoresErrexit || statement.negated || index < list.length - 1;
    const ran = walkStatement(statement, entry, { ...at, ignoresErrexit, inBranch: at.inBranch || operator === '||' });
    // The shell may have skipped this pipeline. PIPESTATUS would then still hold the 0 of an earlier one.
    mayBeSkipped ||= operator === '||' || list[index - 1]?.negated === true;
    if (mayBeSkipped) at.shell.headOfPipe = NO_FACTS;
    outcome = {
      succeeded: operator === '||' ? ran.succeeded & outcome.succeeded : ran.succeeded,
      failed: operator === '&&' ? ran.failed & outcome.failed : ran.failed,
    };
  }
  return outcome;
}

function walkStatement({ pipeline, negated }: Statement, before: Outcome, at: Position): Outcome {
  const [first] = pipeline;
  const isAlone = first !== undefined && pipeline.length === 1;
  const { succeeded, failed } = isAlone ? walkCommand(first, before, at) : walkPipeline(pipeline, before, at);
  if (isAlone) at.shell.headOfPipe = first.type === 'simple' ? succeeded : NO_FACTS;
  if (negated) return { succeeded: failed, failed: succeeded };
  // A group or an `if` can fail under `set -e` without ending the shell, where the failure within it was ignored.
  const canEndShell = !isAlone || first.type === 'simple' || first.type === 'subshell';
  return { succeeded, failed: canEndShell && !at.ignoresErrexit && holds(failed, ERREXIT) ? UNREACHABLE : failed };
}

function walkPipeline(pipeline: readonly Command[], before: Outcome, at: Position): Outcome {
  const known = eitherWay(before);
  const routes = routesOf(pipeline, at);
  const successes = pipeline.map((command, index) => {
    const position = { ...at, route: routes[index] ?? at.route };
    return walkApart(position, known, (inside) => walkCommand(command, before, inside)).succeeded;
  });
  at.shell.headOfPipe = successes[0] ?? known;
  const deciding = holds(known, PIPEFAIL) ? successes : successes.slice(-1);
  return { succeeded: deciding.reduce((all, facts) => all | facts, known), failed: known };
}

function routesOf(pipeline: readonly Command[], { route: last, shell }: Position): OutputRoute[] {
  const routes = [last];
  let route = last;
  for (const command of pipeline.slice(1).reverse()) {
    const filled = command.type === 'simple' ? withVariables(command, shell.variables) : command;
    route = route.filters.length < MAX_FILTERS ? pipedInto(filled, route, shell.site.folder) : { filters: [OPAQUE] };
    routes.push(route);
  }
  return routes.reverse();
}

function walkCommand(command: Command, before: Outcome, at: Position): Outcome {
  const known = eitherWay(before);
  const values = command.type === 'simple' ? command.assignments.map(({ value }) => value) : [];
  let lastSubstitution: Outcome | undefined;
  for (const script of [...values, ...command.words].flatMap(({ parts }) => scriptsIn(parts))) {
    const captured = { ...at, route: throughFilter(OPAQUE, at.route) };
    lastSubstitution = walkApart(captured, known, (inside) => walkScript(script, unchanged(known & ~ERREXIT), inside));
  }
  if (command.type !== 'simple') return walkCompound(command, before, at);
  const outcome = walkSimple(command, before, at);
  // `out=$(pytest)` ends with the status of the command in it.
  if (command.words.length > 0 || !lastSubstitution) return outcome;
  return { succeeded: outcome.succeeded | lastSubstitution.succeeded, failed: outcome.failed };
}

function walkCompound({ type, words, bodies, redirects }: CompoundCommand, before: Outcome, outer: Position): Outcome {
  const known = eitherWay(before);
  const { shell } = outer;
  if (redirects.length > 0) walkSimple({ type: 'simple', assignments: [], words: [], redirects }, before, outer);
  const route = redirected(outer.route, redirectsWithVariables(redirects, shell.variables), shell.site.folder);
  const at = { ...outer, route };
  const [body = []] = bodies;
  if (type === 'group') return walkScript(body, before, at);
  if (type === 'subshell') return walkApart(at, known, (inside) => walkScript(body, before, inside));
  if (type === 'if') return walkIf(bodies, before, { ...at, inBranch: true });
  if (type === 'function') {
    shell.functions.set(words[0]?.text.toLowerCase() ?? '', bodies);
    return unchanged(known);
  }
  if (type === 'for') shell.variables.delete(words[0]?.text ?? '');
  const repeated = { ...at, mayRepeat: true, ignoresErrexit: true };
  const ends = bodies.map((script) => eitherWay(walkScript(script, unchanged(known), repeated)));
  return unchanged(ends.reduce((all, facts) => all & facts, known));
}

/** The bodies are conditions and branches by turns, and then any `else`. */
function walkIf(bodies: readonly Script[], before: Outcome, at: Position): Outcome {
  const ends: Outcome[] = [];
  let untaken = before;
  for (let index = 0; index + 1 < bodies.length; index += 2) {
    const condition = walkScript(bodies[index] ?? [], untaken, { ...at, ignoresErrexit: true });
    at.shell.headOfPipe = NO_FACTS;
    ends.push(walkScript(bodies[index + 1] ?? [], { ...condition, failed: UNREACHABLE }, at));
    at.shell.headOfPipe = NO_FACTS;
    untaken = { ...condition, succeeded: UNREACHABLE };
  }
  const otherwise = bodies.length % 2 === 1 ? bodies.at(-1) : undefined;
  ends.push(otherwise ? walkScript(otherwise, untaken, at) : unchanged(untaken.failed));
  return ends.reduce((all, end) => ({ succeeded: all.succeeded & end.succeeded, failed: all.failed & end.failed }));
}
