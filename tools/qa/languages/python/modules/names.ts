// Follows a name through imports, re-exports and packages to what it stands for.
import { groupBy } from '../../../../lib/collections/group-by.ts';
import type { Link } from '../../language.ts';
import { stringAt } from '../../tokens.ts';
import type { Module } from '../module.ts';
import type { Project } from '../project.ts';
import { argumentsAt, lastNameAt } from '../syntax/chains.ts';
import type { Import, ModuleName } from '../syntax/facts.ts';
import type { Binding } from '../syntax/scopes.ts';
import { isExportedByStar } from './star-exports.ts';

const MAX_REEXPORTS = 100;
export const LOADS_A_MODULE = /\b(?:import_module|importorskip)\b/;

/**
 * A top-level name that a file declares. If it is `missing`, the file lacks it, but something imports it from there.
 */
interface TopLevelName {
  readonly kind: 'declared' | 'missing';
  readonly file: string;
  readonly name: string;
}

export interface ModuleOfRepository {
  readonly kind: 'module';
  readonly files: readonly string[];
  /** A package may be spread over several roots, so its submodules are looked up anew, by name. */
  readonly importer: string;
  readonly spelling: ModuleName;
}

export type Meaning = (TopLevelName | ModuleOfRepository | { readonly kind: 'outside' }) & {
  /** From the thing itself to the place that names it. */
  readonly links: readonly Link[];
};

const OUTSIDE: Meaning = { kind: 'outside', links: [] };

/** A name has several meanings where `if` or `try` binds it in several ways, or a module has a stub. */
export class Names {
  private readonly project: Project;
  private readonly known = new Map<string, Meaning[]>();
  private readonly knownBindings = new Map<Binding, Meaning[]>();
  /** The answers found on the way to the current one. Imports may run in circles, so these are not kept afterwards. */
  private readonly provisional = new Map<string, Meaning[]>();
  private depth = 0;

  constructor(project: Project) {
    this.project = project;
  }

  /** None for a local variable. */
  ofName(module: Module, name: string, token: number): Meaning[] {
    const binding = module.syntax.scopes.bindingOf(name, token);
    return binding ? this.ofBinding(module, binding, 'import') : this.ofUnbound(module, name, 'import');
  }

  ofSite(module: Module, { name, scope }: Binding, site: number, kind: Link['kind'] = 'import'): Meaning[] {
    const imported = module.syntax.imports.get(site);
    if (imported) return linked(this.ofImport(module.file, imported), { kind, module, token: site });
    const own: Meaning[] = scope.kind === 'module' ? [{ kind: 'declared', file: module.file, name, links: [] }] : [];
    const loaded = loadedModule(module, site);
    const link: Link = { kind: 'runtime-module-candidate', module, token: site };
    return loaded ? [...own, ...linked([this.ofModule(module.file, loaded)], link)] : own;
  }

  ofImport(importer: string, { level, parts, name, bindsTopPackage }: Import): Meaning[] {
    const module = this.ofModule(importer, { level, parts: bindsTopPackage ? parts.slice(0, 1) : parts });
    return name === undefined ? [module] : this.ofAttribute(module, name);
  }

  ofModule(importer: string, spelling: ModuleName): Meaning {
    const files = this.project.resolver.locate(importer, spelling);
    return files ? { kind: 'module', files, importer, spelling, links: [] } : OUTSIDE;
  }

  /** None where the owner is a class or a value. */
  ofAttribute(owner: Meaning, name: string): Meaning[] {
    if (owner.kind !== 'module') return owner.kind === 'outside' ? [owner] : [];
    const { level, parts } = owner.spelling;
    const submodule = this.ofModule(owner.importer, { level, parts: [...parts, name] });
    const own = owner.files.flatMap((file) => this.inFile(file, name));
    const all = submodule.kind === 'module' ? [...own.filter(isFound), submodule] : own;
    return linked(all, ...owner.links);
  }

  ofAttributes(owners: Meaning[], path: readonly string[]): Meaning[] {
    const step = (found: Meaning[], name: string): Meaning[] => found.flatMap((one) => this.ofAttribute(one, name));
    return path.reduce((found, name) => distinct(step(found, name)), owners);
  }

  inFile(file: string, name: string): Meaning[] {
    const key = `${file}\0${name}`;
    const known = this.known.get(key) ?? this.provisional.get(key);
    if (known || this.depth === MAX_REEXPORTS) return known ?? [];
    this.provisional.set(key, []);
    this.depth++;
    const meanings = this.lookUp(file, name);
    this.provisional.set(key, meanings);
    if (--this.depth > 0) return meanings;
    this.provisional.clear();
    this.known.set(key, meanings);
    return meanings;
  }

  private lookUp(file: string, name: string): Meaning[] {
    const { search, files, removedFiles } = this.project;
    const mayHaveIt = search.hasWord(file, name) || /\bimport\s*\*|^def __getattr__/m.test(search.textOf(file));
    if (!mayHaveIt || removedFiles.has(file)) return [{ kind: 'missing', file, name, links: [] }];
    const module = files.at(file);
    if (!module) return [OUTSIDE];
    const { bindings } = module.syntax.scopes.module;
    const binding = bindings.get(name);
    if (binding) return this.ofBinding(module, binding, 're-export');
    const meanings = this.ofUnbound(module, name, 're-export');
    return bindings.has('__getattr__') && !meanings.some(isFound) ? [OUTSIDE] : meanings;
  }

  private ofBinding(module: Module, binding: Binding, kind: Link['kind']): Meaning[] {
    const known = this.depth === 0 ? this.knownBindings.get(binding) : undefined;
    const meanings = known ?? distinct(binding.sites.flatMap((site) => this.ofSite(module, binding, site, kind)));
    if (this.depth === 0) this.knownBindings.set(binding, meanings);
    return meanings;
  }

  /** The last `import *` that has the name wins. */
  private ofUnbound(module: Module, name: string, kind: Link['kind']): Meaning[] {
    const missing: Meaning[] = [{ kind: 'missing', file: module.file, name, links: [] }];
    for (const star of [...module.syntax.starImports].reverse()) {
      const source = this.ofModule(module.file, star);
      const meanings = linked(this.ofAttribute(source, name), { kind, module, token: star.token });
      const found = source.kind === 'module' ? meanings.filter(isFound) : [];
      if (source.kind === 'module' && found.length > 0 && isExportedByStar(this.project, source, name)) return found;
      missing.push(...meanings.flatMap((one): Meaning[] => ('file' in one ? [{ ...one, kind: 'missing' }] : [])));
    }
    return distinct(missing);
  }
}

export function isFound({ kind }: Meaning): boolean {
  return kind !== 'missing';
}

function distinct(meanings: readonly Meaning[]): Meaning[] {
  const keyOf = (one: Meaning): string => {
    if (one.kind === 'module') return `${one.files[0]}\0${one.spelling.parts}`;
    return one.kind === 'outside' ? '' : `${one.kind}\0${one.file}\0${one.name}`;
  };
  return [...groupBy(meanings, keyOf).values()].flatMap((same) => same.slice(0, 1));
}

function linked(meanings: readonly Meaning[], ...links: Link[]): Meaning[] {
  return meanings.map((meaning) => ({ ...meaning, links: [...meaning.links, ...links] }));
}

/** `cart = importlib.import_module("shop.cart")`. */
function loadedModule(module: Module, site: number): ModuleName | undefined {
  const { tokens } = module;
  const start = site + 2;
  if (tokens.texts[site + 1] !== '=' || !LOADS_A_MODULE.test(tokens.texts[lastNameAt(tokens, start)] ?? ''))
    return undefined;
  const [first] = argumentsAt(tokens, start);
  const text = first && first.end === first.start + 1 ? stringAt(tokens, first.start) : undefined;
  return text === undefined ? undefined : { level: 0, parts: text.split('.') };
}
