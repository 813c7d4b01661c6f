// One simple command of a line: a builtin, a wrapper to look into, or a step.
import type { Inner } from '../../lib/shell/inner.ts';
import { parseIn } from '../../lib/shell/parse-in.ts';
import type { SimpleCommand } from '../../lib/shell/syntax.ts';
import { innerOf } from '../../lib/shell/unwrap.ts';
import { literalWord, programName } from '../../lib/shell/words.ts';
import { factsIfExitSucceeds, factsIfZero, witnessIn } from './exit-codes.ts';
import { eitherWay, type Facts, OPTIONS, type Outcome, UNREACHABLE, unchanged, withOptions } from './facts.ts';
import { redirected } from './output-route.ts';
import { applyBuiltin, newShell } from './shell-state.ts';
import { EACH_FILE, type Site } from './step.ts';
import { addStep, newFact, type Position } from './trail.ts';
import { assign, resolveIn, withVariables } from './variables.ts';

/** These may run their command many times, later or never, so their own status does not speak for it. */
const RUNS_IT_LOOSELY = /^(?:coproc|find|git|parallel|setsid|trap|watch|xargs)$/;
const MAX_WRAPPERS = 24;

export function walkSimple(written: SimpleCommand, before: Outcome, outer: Position): Outcome {
  const { shell, trail } = outer;
  const known = eitherWay(before);
  const command = withVariables(written, shell.variables);
  const at = { ...outer, route: redirected(outer.route, command.redirects, shell.site.folder) };
  const witness = witnessIn(command, before, shell);
  if (witness) trail.witnesses.push(witness);

  if (command.words.length === 0) {
    addStep(command, known, at);
    return unchanged(applyAssignments(command, before, at));
  }
  if (programName(command) === 'exit') {
    shell.leftWithSuccess &= factsIfExitSucceeds(written.words[1], before, shell);
    return unchanged(UNREACHABLE);
  }
  return walkProgram(command, known, at, 0);
}

function applyAssignments({ assignments }: SimpleCommand, before: Outcome, at: Position): Facts {
  const { shell } = at;
  let known = eitherWay(before);
  for (const { name, value } of assignments) {
    const ifZero = factsIfZero(value, before, shell);
    shell.exitCodes.delete(name);
    shell.variables.delete(name);
    if (ifZero === undefined) {
      assign(shell.variables, name, value);
    } else {
      const isSet = newFact(at);
      shell.exitCodes.set(name, { ifZero, isSet });
      known |= isSet;
    }
  }
  return known;
}

function walkProgram(command: SimpleCommand, known: Facts, at: Position, wrappers: number): Outcome {
  const { shell } = at;
  const program = programName(command);
  if (program === 'set') {
    const changed = withOptions(known, argumentsOf(command));
    return unchanged(at.mayRepeat ? known & changed : changed);
  }
  if (shell.functions.has(program)) return walkFunction(program, known, at);
  applyBuiltin(shell, command);

  const inners = wrappers < MAX_WRAPPERS ? innerOf(command).filter(({ type }) => type !== 'stdin') : [];
  const [inner] = inners;
  if (wrappers >= MAX_WRAPPERS) at.trail.isCut = true;
  if (inner === undefined) return { succeeded: known | addStep(command, known, at), failed: known };
  if (RUNS_IT_LOOSELY.test(program) || inner.detached || inner.hidesStatus) {
    walkLoosely(command, inners, known, at, wrappers);
    return unchanged(known);
  }
  const outcome = walkInner(command, inner, known, inner.mayBeTask ? { ...at, taskRunner: command } : at, wrappers);
  if (program !== 'exec') return outcome;
  shell.leftWithSuccess &= outcome.succeeded;
  return unchanged(UNREACHABLE);
}

/** Its steps are listed at the first call only, so that calls within calls cannot multiply. */
function walkFunction(name: string, known: Facts, at: Position): Outcome {
  const [body = []] = at.shell.functions.get(name) ?? [];
  at.shell.functions.set(name, []);
  const end = at.trail.walkScript(body, unchanged(known), { ...at, mayRepeat: true, ignoresErrexit: true });
  return unchanged(known & eitherWay(end) & ~OPTIONS);
}

function walkLoosely(outer: SimpleCommand, inners: Inner[], known: Facts, at: Position, wrappers: number): void {
  const program = programName(outer);
  if (program === 'find') addStep(outer, known, at);
  // A trap that exits gives the shell its own status.
  if (program === 'trap' && /\bexit\b/.test(outer.words[1]?.text ?? '')) at.shell.leftWithSuccess &= known;
  for (const inner of inners) {
    const inBackground = inner.detached;
    const loosely = { ...at, mayRepeat: true, route: inBackground ? { ...at.route, inBackground } : at.route };
    const given = program === 'xargs' && inner.type === 'command' ? withAFile(inner) : inner;
    at.trail.walkApart(loosely, known, (inside) => walkInner(outer, given, known, inside, wrappers));
  }
}

/** `xargs sed -i s/a/b/` names no file, yet is given some. */
function withAFile(inner: Extract<Inner, { type: 'command' }>): Inner {
  return { ...inner, command: { ...inner.command, words: [...inner.command.words, literalWord(EACH_FILE)] } };
}

function walkInner(outer: SimpleCommand, inner: Inner, known: Facts, at: Position, wrappers: number): Outcome {
  if (inner.type === 'stdin') return unchanged(known);
  const { trail } = at;
  const site = siteOf(inner, at.shell.site);
  // A command on this machine inherits the wrapper's redirects. For a script or a remote command, they become a step of
  // their own.
  if (inner.type === 'script' || inner.place !== undefined) addStep({ ...outer, words: [] }, known, at);
  if (inner.type === 'command') {
    if (site === at.shell.site) return walkProgram(inner.command, known, at, wrappers + 1);
    const elsewhere = { ...at, shell: newShell(site) };
    return trail.walkApart(elsewhere, known, (inside) => walkProgram(inner.command, known, inside, wrappers + 1));
  }
  const { script } = parseIn(inner.shell, inner.source.text);
  if (!inner.newShell) return trail.walkScript(script, unchanged(known), at);
  // A new shell starts with its own options, whatever the old one had set.
  const options = withOptions(known & ~OPTIONS, /sh$/.test(programName(outer)) ? argumentsOf(outer) : []);
  const anew = { ...at, shell: newShell(site), ignoresErrexit: false };
  return trail.walkApart(anew, known, (inside) => trail.walkScript(script, unchanged(options), inside));
}

function siteOf(inner: Inner, outer: Site): Site {
  const { place, workspace, folder } = inner;
  if ((place ?? workspace ?? folder) === undefined) return outer;
  return {
    folder: folder ? resolveIn(outer.folder, folder.text) : outer.folder,
    place: place ?? outer.place,
    workspace: workspace ?? outer.workspace,
  };
}

function argumentsOf({ words }: SimpleCommand): string[] {
  return words.slice(1).map(({ text }) => text);
}
