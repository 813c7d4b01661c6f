import { KitError } from '../../lib/errors/errors.ts';
import type { Surroundings } from '../../lib/places/user-folders.ts';
import { parseIn } from '../../lib/shell/parse-in.ts';
import type { Command, CompoundCommand, Redirect, Script, SimpleCommand, Word } from '../../lib/shell/syntax.ts';
import { fedText, type Inner, innerOf } from '../../lib/shell/unwrap.ts';
import { commandOf, literalWord, programName, scriptsIn } from '../../lib/shell/words.ts';
import { filesRedirectedTo } from '../../lib/shell/written-files.ts';
import { realPath } from '../policy/paths.ts';
import { type Places, temporaryFolders } from '../policy/places.ts';
import type { Policy } from '../policy/policy.ts';
import { UNREADABLE } from '../policy/risk.ts';
import type { Act, Subject } from './act.ts';
import { sortArguments } from './arguments.ts';
import { applyBuiltin } from './builtins.ts';
import { printedBy, takesCodeFromPipe, withSuppliedArguments } from './data-flow.ts';
import { expandCmdletWord, expandText, expandWord, type Scope, subshell, UNKNOWN } from './expand.ts';
import { linesLaunchedBy } from './launched.ts';
import { isOwnProgram, type OwnCommand, readDisguisedAuthorize, readOwnCommand } from './own-commands.ts';
import { actsOnLostSecret, actsOnWord } from './path-acts.ts';
import { actsOfLaunched, actsOfProgram, quoted } from './program-acts.ts';

const MAX_DEPTH = 24;
const MAX_LOOP_VALUES = 12;
/** A harness runs the tool when its hook is late, so the answer must come first. */
const DEADLINE_MS = 3_000;

/** Where in a command line the walk is. */
interface Position {
  readonly scope: Scope;
  /** The commands around this one, innermost first. */
  readonly subjects: readonly Subject[];
  readonly depth: number;
  /** The text that is piped in, where the command line shows it. */
  readonly piped?: string;
  /** Those from outside the line that the command was written with. */
  readonly variables?: readonly string[];
  readonly judgedAgain?: boolean;
  /** In a container or on another machine. */
  readonly elsewhere?: boolean;
}

/** Everything that running these words would do, as far as reading them can tell. */
export function walkCommand(argv: readonly string[], policy: Policy, places: Places, where: Surroundings): Act[] {
  const [temporaryFolder = ''] = temporaryFolders(where);
  const cwd = realPath(where.cwd);
  const scope = { cwd, variables: new Map(), surroundings: where, project: places.project, temporaryFolder };
  const walk = new ShellWalk(policy, places);
  walk.program(commandOf(argv), { scope, subjects: [], depth: 0 });
  return walk.acts;
}

/** Visits every branch as if it ran, following `cd` and variables on the way. */
class ShellWalk {
  readonly acts: Act[] = [];
  readonly #policy: Policy;
  readonly #places: Places;
  readonly #deadline = Date.now() + DEADLINE_MS;
  readonly #earlier: string[][] = [];
  #programs = 0;

  constructor(policy: Policy, places: Places) {
    this.#policy = policy;
    this.#places = places;
  }

  /** `command` is already expanded. */
  program(command: SimpleCommand, outer: Position): void {
    const argv = command.words.map(({ text }) => text);
    const isExact = ![outer.scope.cwd, ...argv].some((text) => text.includes(UNKNOWN));
    const itself = isExact ? [{ command: argv, cwd: realPath(outer.scope.cwd), occurrence: this.#programs++ }] : [];
    const subjects = [...itself, ...outer.subjects];
    const at = { ...outer, subjects, depth: outer.depth + 1 };
    const name = programName(command);
    if (at.depth > MAX_DEPTH) {
      this.#unreadable(`A command that is wrapped more than ${MAX_DEPTH} times`, at);
      return;
    }
    if (name.includes(UNKNOWN)) this.#unreadable(`${quoted(command)} has a name that is computed, so it`, at);

    const args = sortArguments(command, this.#policy);
    if (args.kind === 'code' && at.piped === undefined && takesCodeFromPipe(command)) {
      this.#unreadable(`${quoted(command)} runs whatever is piped into it, so it`, at);
    }
    const lines = args.lines.map((source): Inner => ({ type: 'script', source }));
    const inners = [...innerOf(command), ...lines];
    const innersHere = inners.filter(({ place }) => place === undefined);
    const mayRunArguments = innersHere.length === 0 && (args.kind === undefined || args.kind === 'code');
    const disguised = mayRunArguments ? readDisguisedAuthorize(command, args.kind === 'code') : undefined;
    const own = readOwnCommand(name, command) ?? disguised;
    const wraps = innersHere.length > 0 || own !== undefined ? innersHere : undefined;
    const { scope, elsewhere, piped, variables = [] } = at;
    const call = { command, args, scope, subjects, wraps, elsewhere, piped, variables, earlier: this.#earlier };
    this.#add(actsOfProgram(call, this.#policy, this.#places), at);
    if (inners.length === 0 && !own && !isOwnProgram(name)) {
      this.#add(actsOfLaunched(call, this.#policy, this.#places), at);
      for (const source of linesLaunchedBy(command, args)) this.#inner({ type: 'script', source }, command, at);
    }
    this.#earlier.push([name, ...args.operands.map(({ text }) => text)]);
    this.#add(applyBuiltin(name, args.operands, at.scope, subjects), at);
    if (own) this.#ownCommand(own, command, at);
    for (const inner of inners) this.#inner(inner, command, inner.place ? inAnotherPlace(at) : at);
  }

  #inner(inner: Inner, outer: SimpleCommand, at: Position): void {
    const name = programName(outer);
    const scope = ['eval', 'builtin', 'command'].includes(name) ? at.scope : subshell(at.scope);
    for (const { name: variable, value } of outer.assignments) scope.variables.set(variable, value.text);
    if (inner.folder && !at.elsewhere) this.#add(applyBuiltin('cd', [inner.folder], scope, at.subjects), at);
    if (inner.type === 'command') {
      for (const command of withSuppliedArguments(inner.command, outer, at.piped)) {
        this.program(command, { ...at, scope });
      }
      return;
    }
    const source = inner.type === 'script' ? inner.source.text : at.piped;
    if (source === undefined) {
      this.#unreadable(`${quoted(outer)} runs whatever is piped into it, so it`, at);
      return;
    }
    const args = (inner.type === 'script' && inner.args?.map(({ text }) => text)) || [];
    for (const [index, arg] of args.entries()) scope.variables.set(String(index), arg);
    if (args.length > 0) scope.variables.set('@', args.slice(1).join(' '));
    const shell = inner.type === 'script' ? inner.shell : undefined;
    const hasWindowsPaths = shell === 'powershell' || scope.surroundings.platform === 'win32';
    const { script, problem } = parseIn(shell, hasWindowsPaths ? withForwardSlashes(source) : source);
    if (problem) this.#unreadable(`A command line that cannot be read (${problem})`, at);
    this.#script(script, { ...at, scope, piped: inner.type === 'script' ? at.piped : undefined });
  }

  #ownCommand(own: OwnCommand, command: SimpleCommand, at: Position): void {
    if (own.type === 'forbidden') {
      const description = `${quoted(command)} is never allowed here: ${own.why}.`;
      this.#add([{ type: 'forbidden', risk: 'R4', description, subjects: [] }], at);
    } else if (own.type === 'other-policy') {
      this.#unreadable(`${quoted(command)} runs under another policy, so it`, at);
    } else if (own.runs.length > 0) {
      this.program({ ...command, words: own.runs }, { ...at, scope: subshell(at.scope), judgedAgain: true });
    }
  }

  #script(script: Script, at: Position): void {
    for (const { pipeline, next } of script) {
      const isApart = pipeline.length > 1 || next === '&';
      let { piped } = at;
      for (const command of pipeline) {
        piped = this.#command(command, { ...at, piped, scope: isApart ? subshell(at.scope) : at.scope });
      }
    }
  }

  /** Returns what the command prints, where the command line shows it. */
  #command(command: Command, at: Position): string | undefined {
    const { scope } = at;
    const assignments = command.type === 'simple' ? command.assignments : [];
    const targets = command.redirects.map(({ target }) => target);
    for (const word of [...assignments.map(({ value }) => value), ...command.words, ...targets]) {
      for (const script of scriptsIn(word.parts)) this.#script(script, { ...at, scope: subshell(scope) });
    }
    const redirects = this.#redirects(command.redirects, at);
    if (command.type !== 'simple') {
      this.#compound(command, { ...at, piped: fedText(redirects)?.text ?? at.piped });
      return command.type === 'expression' ? textOfExpression(command, scope) : undefined;
    }
    const expand = command.writtenName ? expandCmdletWord : expandWord;
    const words = command.words.flatMap((word) => expand(word, scope));
    if (words.length === 0) {
      for (const { name, value } of assignments) scope.variables.set(name, expandText(value, scope));
      return undefined;
    }
    const assigned = assignments.map(({ name, value }) => ({ name, value: literalWord(expandText(value, scope)) }));
    const expanded: SimpleCommand = { ...command, assignments: assigned, words, redirects };
    const variables = inheritedBy([...command.words, ...assignments.map(({ value }) => value)], scope);
    this.program(expanded, { ...at, variables });
    return printedBy(expanded);
  }

  #compound({ type, words, bodies }: CompoundCommand, at: Position): void {
    const scope = type === 'subshell' || type === 'function' ? subshell(at.scope) : at.scope;
    const [variable, ...list] = type === 'for' ? words : [];
    const values = list.flatMap((word) => expandWord(word, scope).map(({ text }) => text));
    const turns = values.length > 0 && values.length <= MAX_LOOP_VALUES ? values : [UNKNOWN];
    for (const value of turns) {
      if (variable) scope.variables.set(variable.text, value);
      for (const body of bodies) this.#script(body, { ...at, scope });
    }
  }

  /** Judges their files, and returns them expanded. */
  #redirects(written: readonly Redirect[], at: Position): Redirect[] {
    const { scope, subjects } = at;
    const redirects = written.flatMap((redirect) => {
      const isText = redirect.operator.startsWith('<<');
      const targets = isText ? [literalWord(expandText(redirect.target, scope))] : expandWord(redirect.target, scope);
      return targets.map((target) => ({ ...redirect, target }));
    });
    const reads = redirects.filter(({ operator }) => operator === '<');
    const overwrites = redirects.filter(({ operator }) => operator === '>');
    this.#add(
      [
        ...reads.flatMap(({ target }) => actsOnWord(target, 'read', scope, subjects)),
        ...filesRedirectedTo(redirects).flatMap((file) => actsOnWord(file.path, 'write', scope, subjects)),
        ...overwrites.flatMap(({ target }) => actsOnLostSecret(target, scope, this.#places, subjects)),
      ],
      at,
    );
    return redirects;
  }

  #unreadable(description: string, at: Position): void {
    // An interactive shell, or an installer that is piped into one, is everyday work in a container.
    if (at.elsewhere) return;
    this.#add([{ type: 'command', risk: UNREADABLE, description, subjects: at.subjects }], at);
  }

  #add(acts: readonly Act[], { judgedAgain, elsewhere }: Position): void {
    if (Date.now() > this.#deadline) throw new KitError('denied', 'The command is too large to be judged in time.');
    for (const act of elsewhere ? acts.filter(mattersElsewhere) : acts)
      this.acts.push(judgedAgain ? { ...act, judgedAgain } : act);
  }
}

/** PowerShell pipes a string as it stands, as in `@'…'@ | python -`. */
function textOfExpression({ words }: CompoundCommand, scope: Scope): string | undefined {
  const text = words.map((word) => expandText(word, scope)).join(' ');
  return text.includes(UNKNOWN) ? undefined : text;
}

function inAnotherPlace(at: Position): Position {
  return { ...at, elsewhere: true, scope: { ...at.scope, cwd: UNKNOWN, variables: new Map() } };
}

/** In a container or on another machine only commands are judged, since its paths are not this machine's. */
function mattersElsewhere(act: Act): boolean {
  return act.type === 'command';
}

function inheritedBy(words: readonly Word[], { variables }: Scope): string[] {
  const parts = words.flatMap((word) => word.parts);
  return parts.flatMap((part) => (part.type === 'variable' && !variables.has(part.name) ? [`$${part.name}`] : []));
}

/** Bash's parser would take the separators in a path for escapes, and PowerShell accepts them on any system. */
function withForwardSlashes(source: string): string {
  return source.replace(/(?<=[\w:~.])\\(?=[\w.*])/g, '/');
}
