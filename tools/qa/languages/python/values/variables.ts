// What a variable holds, by the places that give it a value.
import { countBelow } from '../../tokens.ts';
import type { Module } from '../module.ts';
import { isFound, type Meaning } from '../modules/names.ts';
import type { Project } from '../project.ts';
import { decoratorNames } from '../syntax/definitions.ts';
import type { Definition } from '../syntax/facts.ts';
import type { Binding } from '../syntax/scopes.ts';
import { fixtureFor } from '../testing/fixtures.ts';
import { valuesOfAnnotation } from './annotations.ts';
import { FOREIGN_NAME, itemsIn, type OfClass, selfAround, UNKNOWN, type Value } from './value.ts';

/** If a variable is assigned more often than this, only the latest assignments before the use count. */
const MAX_SITES = 4;

export function valuesOfName(project: Project, module: Module, name: string, token: number): readonly Value[] {
  const binding = module.syntax.scopes.bindingOf(name, token);
  if (binding) return valuesOfBinding(project, module, binding, token);
  const meanings = project.names.ofName(module, name, token).filter(isFound);
  return meanings.length > 0 ? meanings.flatMap((one) => valuesOfMeaning(project, one)) : [FOREIGN_NAME];
}

export function valuesOfMeaning(project: Project, meaning: Meaning): readonly Value[] {
  if (meaning.kind === 'module') return [{ kind: 'module', meaning }];
  if (meaning.kind === 'outside') return [FOREIGN_NAME];
  const module = meaning.kind === 'declared' ? project.files.at(meaning.file) : undefined;
  const binding = module?.syntax.scopes.module.bindings.get(meaning.name);
  if (!module || !binding) return [UNKNOWN];
  // Its imports are other meanings of the same name.
  const sites = binding.sites.filter((site) => !module.syntax.imports.has(site));
  return valuesOfSites(project, module, sites.slice(0, MAX_SITES));
}

export function valuesOfBinding(project: Project, module: Module, binding: Binding, use = Infinity): readonly Value[] {
  const { imports, scopes } = module.syntax;
  const runsInOrder = scopes.scopeAt(use) === binding.scope;
  const count = runsInOrder ? Math.max(1, countBelow(binding.sites, use)) : binding.sites.length;
  const sites = binding.sites.slice(Math.max(0, count - MAX_SITES), count);
  const meanings = sites.flatMap((site) => (imports.has(site) ? project.names.ofSite(module, binding, site) : []));
  const others = sites.filter((site) => !imports.has(site));
  return [...meanings.flatMap((one) => valuesOfMeaning(project, one)), ...valuesOfSites(project, module, others)];
}

/** If any of the places has a type annotation, that decides for all of them. */
export function valuesOfSites(project: Project, module: Module, sites: readonly number[]): readonly Value[] {
  const annotation = sites.map((site) => module.syntax.annotations.get(site)).find(Boolean);
  if (annotation) return valuesOfAnnotation(project, module, annotation);
  return sites.flatMap((site) => valuesOfSite(project, module, site));
}

function valuesOfSite(project: Project, module: Module, site: number): readonly Value[] {
  const definition = module.syntax.definitions.get(site);
  if (definition?.kind === 'class') return [{ kind: 'class', module, definition, isExact: true }];
  if (definition) return [{ kind: 'function', module, definition }];
  const owner = module.syntax.scopes.scopeAt(site).definition;
  if (owner && site < owner.bodyStart) return valuesOfParameter(project, module, owner, site);
  const assignment = module.assignmentTo(site);
  if (!assignment || assignment.form === '+=') return [UNKNOWN];
  const values = project.values.ofExpression(module, assignment.value);
  if (assignment.form === 'for') return values.flatMap(itemsIn);
  return assignment.form === 'with' ? values.flatMap((one) => entered(project, one)) : values;
}

function valuesOfParameter(project: Project, module: Module, owner: Definition, site: number): readonly Value[] {
  const decorators = decoratorNames(module.tokens, owner);
  if (owner.outer.kind === 'class' && owner.parameters[0] === site && !decorators.includes('staticmethod')) {
    const kind = decorators.includes('classmethod') || owner.name === '__new__' ? 'class' : 'instance';
    return selfAround(module, site).map((self) => ({ ...self, kind }));
  }
  const fixture = fixtureFor(project, module, owner, module.tokens.texts[site] ?? '');
  if (!fixture) return [UNKNOWN];
  const results = project.values.resultsOf({ kind: 'function', ...fixture });
  const yields = fixture.definition.results.some(({ start }) => fixture.module.tokens.texts[start - 1] === 'yield');
  return yields && fixture.definition.returnType ? results.flatMap(itemsIn) : results;
}

/** What `with` makes of a value. A generator that is a context manager gives what it yields. */
function entered(project: Project, value: Value): readonly Value[] {
  if (value.kind !== 'instance') return value.kind === 'foreign' ? (value.items ?? [value]) : [UNKNOWN];
  const methods = ['__enter__', '__aenter__'].flatMap((name) => project.values.ofAttribute(value, name));
  const results = methods.flatMap((one) => (one.kind === 'function' ? project.values.resultsOf(one) : []));
  const others = results.filter((one) => one.kind === 'instance' && !isAncestor(project, one, value));
  return others.length > 0 ? others : [value];
}

function isAncestor({ classes }: Project, ancestor: OfClass, of: OfClass): boolean {
  return classes.lineageOf(of).classes.some(({ definition }) => definition === ancestor.definition);
}
