// Works out what an expression holds, where the code makes that evident: by a constructor, an annotation or `self`.
import { Kind, partnerOf, type Span } from '../../tokens.ts';
import type { Module } from '../module.ts';
import type { Project } from '../project.ts';
import { chainEnd, firstNameAt, inside, isName, isTrailer, split } from '../syntax/chains.ts';
import { valuesOfAnnotation } from './annotations.ts';
import { valuesOfAttribute } from './attributes.ts';
import { FOREIGN, itemsIn, selfAround, UNKNOWN, type Value } from './value.ts';
import { valuesOfName } from './variables.ts';

const MAX_DEPTH = 40;
/** Beyond so many possible values, nothing is evident. */
const MAX_VALUES = 12;
const MAKES_A_BUILTIN =
  /^(?:[A-Z]\w*|str|bytes|int|float|list|dict|set|frozenset|tuple|sorted|open|deque|defaultdict)$/;
const TAKES_AN_ITEM = /^(?:get|pop|popleft|values)$/;
/** A proxy has the attributes of whatever it wraps, so its own class says nothing. */
const STANDS_IN = /Proxy$/;

export class Values {
  private readonly project: Project;
  private readonly known = new Map<Module, Map<number, readonly Value[]>>();
  private depth = 0;

  constructor(project: Project) {
    this.project = project;
  }

  /** Of the chain whose last token this is. None for `None`. */
  endingAt(module: Module, last: number): readonly Value[] {
    const inModule = this.known.get(module) ?? new Map<number, readonly Value[]>();
    this.known.set(module, inModule);
    const known = inModule.get(last);
    if (known || this.depth === MAX_DEPTH) return known ?? [UNKNOWN];
    // What depends on itself, as in `cart = cart.copy()`, adds nothing.
    inModule.set(last, []);
    this.depth++;
    const found = distinct(this.evaluate(module, last));
    this.depth--;
    const values = found.length > MAX_VALUES ? [UNKNOWN] : found;
    inModule.set(last, values);
    return values;
  }

  ofExpression(module: Module, { start, end }: Span): readonly Value[] {
    const { tokens } = module;
    const first = tokens.texts[start] === 'await' ? start + 1 : start;
    if (first >= end) return [];
    if (chainEnd(tokens, first) === end) return this.endingAt(module, end - 1);
    const choices = split(tokens, { start, end }, 'or');
    return choices.length > 1 ? choices.flatMap((one) => this.ofExpression(module, one)) : [UNKNOWN];
  }

  ofAttribute(owner: Value, name: string): readonly Value[] {
    return valuesOfAttribute(this.project, owner, name);
  }

  /** Of a dotted name, as it is bound at this token. */
  ofPath(module: Module, token: number, [first = '', ...rest]: readonly string[]): readonly Value[] {
    const { project } = this;
    const step = (owners: readonly Value[], name: string): Value[] =>
      distinct(owners.flatMap((owner) => valuesOfAttribute(project, owner, name)));
    return rest.reduce(
      step,
      this.guarded(() => valuesOfName(project, module, first, token)),
    );
  }

  /** What a call of the function gives, by its annotation or else by what it returns or yields. */
  resultsOf({ module, definition, receiver }: Value & { readonly kind: 'function' }): readonly Value[] {
    const { returnType, results } = definition;
    if (returnType) return this.guarded(() => valuesOfAnnotation(this.project, module, returnType, receiver));
    return results.length > 0 ? results.flatMap((result) => this.ofExpression(module, result)) : [UNKNOWN];
  }

  private guarded(find: () => readonly Value[]): readonly Value[] {
    if (this.depth === MAX_DEPTH) return [UNKNOWN];
    this.depth++;
    const values = find();
    this.depth--;
    return values;
  }

  private evaluate(module: Module, last: number): readonly Value[] {
    const { tokens } = module;
    const text = tokens.texts[last] ?? '';
    if (tokens.kinds[last] === Kind.close) return this.ofGroup(module, partnerOf(tokens, last));
    if (!isName(tokens, last)) return text === 'None' ? [] : [FOREIGN];
    if (tokens.texts[last - 1] !== '.') return valuesOfName(this.project, module, text, last);
    return this.endingAt(module, last - 2).flatMap((owner) => valuesOfAttribute(this.project, owner, text));
  }

  private ofGroup(module: Module, opener: number): readonly Value[] {
    const { tokens } = module;
    const bracket = tokens.texts[opener];
    if (!isTrailer(tokens, opener))
      return bracket === '(' ? this.ofExpression(module, inside(tokens, opener)) : [FOREIGN];
    if (bracket === '(') return this.ofCall(module, opener);
    if (bracket !== '[') return [FOREIGN];
    return this.endingAt(module, opener - 1).flatMap((owner) => (owner.kind === 'class' ? [owner] : itemsIn(owner)));
  }

  private ofCall(module: Module, opener: number): readonly Value[] {
    const { tokens } = module;
    const name = tokens.texts[opener - 1] ?? '';
    const [argument] = split(tokens, inside(tokens, opener), ',');
    if (name === 'super') return selfAround(module, opener - 1).map((self) => ({ ...self, kind: 'super' }));
    if (name === 'cast' && argument) return valuesOfAnnotation(this.project, module, argument);
    if (name === 'type' && argument && firstNameAt(tokens, opener - 1) === opener - 1) {
      return this.ofExpression(module, argument).flatMap((one) => valuesOfAttribute(this.project, one, '__class__'));
    }
    const owners =
      tokens.texts[opener - 2] === '.' && TAKES_AN_ITEM.test(name) ? this.endingAt(module, opener - 3) : [];
    if (owners.some(({ kind }) => kind === 'foreign')) return name === 'values' ? owners : owners.flatMap(itemsIn);
    return this.endingAt(module, opener - 1).flatMap((callee): readonly Value[] => {
      if (STANDS_IN.test(name)) return [UNKNOWN];
      if (callee.kind === 'class') return [{ ...callee, kind: 'instance' }];
      if (callee.kind === 'function') return this.resultsOf(callee);
      return [callee.kind === 'foreign-name' && MAKES_A_BUILTIN.test(name) ? FOREIGN : UNKNOWN];
    });
  }
}

function distinct(values: readonly Value[]): Value[] {
  const isSame = (a: Value, b: Value): boolean =>
    a === b ||
    (a.kind === b.kind && 'isExact' in a && 'isExact' in b && a.definition === b.definition && a.isExact === b.isExact);
  const kept: Value[] = [];
  for (const value of values)
    if (kept.length <= MAX_VALUES && !kept.some((one) => isSame(one, value))) kept.push(value);
  return kept;
}
