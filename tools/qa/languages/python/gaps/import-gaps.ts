// The imports that lead out of sight, and those that the change broke.
import { groupBy } from '../../../../lib/collections/group-by.ts';
import type { ChangedFile } from '../../../evidence/evidence.ts';
import type { Gap } from '../../../evidence/gaps.ts';
import { sourceKindOf } from '../../../source/file-kinds.ts';
import { folderOf, pathUnder } from '../../../source/tree-paths.ts';
import type { ChangedUnit } from '../../language.ts';
import { isPython, moduleNameOf } from '../file-kinds.ts';
import type { Module } from '../module.ts';
import { isFound } from '../modules/names.ts';
import { isInStandardLibrary } from '../modules/standard-library.ts';
import { starTakes } from '../modules/star-exports.ts';
import type { Project } from '../project.ts';
import type { Import } from '../syntax/facts.ts';
import { specifierOf } from '../syntax/imports.ts';
import { Candidates } from '../uses/candidates.ts';
import { findUses } from '../uses/references.ts';

export function fileGaps(project: Project, changed: ChangedFile, changes: readonly ChangedUnit[]): Gap[] {
  const now = project.files.at(changed.file);
  const lost = lostNames(project, changed, changes).flatMap((name) =>
    lostNameGaps(project, changed.file, name, changes),
  );
  return [...lost, ...(now ? importGaps(project, now, changes) : [])];
}

export function searchGaps(project: Project): Gap[] {
  return [
    ...[...project.removedFiles].filter(isPython).flatMap((file) => removedFileGaps(project, file)),
    ...project.search.missing.map((file): Gap => ({ code: 'unreadable-file', file })),
  ];
}

/** The imports that the changed code depends on. The standard library and a test's own tools are not reported. */
function importGaps(project: Project, module: Module, changes: readonly ChangedUnit[]): Gap[] {
  const { tokens, scopes, imports } = module.syntax;
  const units = new Set(changes.flatMap(({ unit, status }) => (unit && status !== 'deleted' ? [unit] : [])));
  const changedLines = new Set(changes.flatMap(({ source }) => source.changedLines ?? []));
  const isInChange = (token: number): boolean => {
    const unit = module.outline.unitAt(token);
    return changedLines.has(module.lineOf(token)) || (unit !== undefined && units.has(unit));
  };
  return [...imports.values()].flatMap((one): Gap[] => {
    const symbol = tokens.texts[one.token] ?? '';
    const binding = scopes.bindingOf(symbol, one.token);
    if (isInStandardLibrary(one) || !(isInChange(one.token) || (binding && scopes.usesOf(binding).some(isInChange))))
      return [];
    const place = { file: module.file, line: module.lineOf(one.token), specifier: specifierOf(one), symbol };
    if (project.resolver.locate(module.file, one)) {
      const meanings = one.name === '*' ? [] : project.names.ofImport(module.file, one);
      const isMissing = meanings.length > 0 && !meanings.some(isFound);
      return isMissing ? [{ code: 'unresolved-module', ...place, detail: 'not found in that module' }] : [];
    }
    const isOurs = one.level > 0 || project.resolver.locate(module.file, { level: 0, parts: one.parts.slice(0, 1) });
    if (isOurs) return [{ code: 'unresolved-module', ...place }];
    return sourceKindOf(module.file) === 'test'
      ? []
      : [{ code: 'unresolved-module', ...place, detail: 'a dependency' }];
  });
}

/** What the file no longer declares or imports at its top level, or no longer gives to `import *`. */
function lostNames({ files }: Project, changed: ChangedFile, changes: readonly ChangedUnit[]): string[] {
  const touchesExports = changes.some(({ unit }) => unit?.name === '__all__');
  const old = touchesExports ? files.before(changed) : files.beforeIfParsed(changed);
  const now = files.at(changed.file);
  if (!old || !now) return [];
  const isLost = (name: string): boolean =>
    !now.syntax.scopes.module.bindings.has(name) || (starTakes(old, name) && !starTakes(now, name));
  return [...old.syntax.scopes.module.bindings.keys()].filter(isLost);
}

/** One for each file that still asks for the name. The users of a deleted declaration are listed with it instead. */
function lostNameGaps(project: Project, file: string, symbol: string, changes: readonly ChangedUnit[]): Gap[] {
  const candidates = new Candidates(project, (other) => other === file || maySpell(project, other, file));
  const { references, imports } = findUses(project, { file, name: symbol, isMissing: true }, candidates);
  const isDeleted = changes.some(({ status, unit }) => status === 'deleted' && unit?.name === symbol);
  const listed = new Set(isDeleted ? references.map(({ module }) => module.file) : []);
  return [...groupBy([...imports, ...references], ({ module }) => module)].flatMap(([module, [first]]): Gap[] => {
    if (!first || listed.has(module.file)) return [];
    const detail = module.file === file ? 'no longer imported' : `no longer exported by ${file}`;
    return [{ code: 'unresolved-module', file: module.file, line: module.lineOf(first.token), symbol, detail }];
  });
}

/** Imports that still name a file which the change deleted or renamed. */
function removedFileGaps(project: Project, removed: string): Gap[] {
  const { search, resolver, files } = project;
  return search.filesWith(moduleNameOf(removed)).flatMap((file): Gap[] => {
    const namesIt = (one: Import): boolean =>
      [one, { level: one.level, parts: [...one.parts, one.name ?? ''] }].some((name) =>
        resolver.locate(file, name)?.includes(removed),
      ) && !isSomethingElseNow(project, file, one);
    const module = search.importsOf(file).some(namesIt) ? files.at(file) : undefined;
    const found = module && [...module.syntax.imports.values()].find(namesIt);
    if (!module || !found) return [];
    const place = { file, line: module.lineOf(found.token), specifier: specifierOf(found) };
    return [{ code: 'unresolved-module', ...place, detail: 'removed by this change' }];
  });
}

/** `from shop import cart` still works if the package now binds `cart` itself. */
function isSomethingElseNow({ resolver, names }: Project, importer: string, one: Import): boolean {
  const { name } = one;
  return (
    name !== undefined && (resolver.locate(importer, one) ?? []).some((file) => names.inFile(file, name).some(isFound))
  );
}

/** Whether the importer names the module, or lies in the package and may reach it by dots alone. */
function maySpell({ search }: Project, importer: string, file: string): boolean {
  const isPackage = /(?:^|\/)__init__\.pyi?$/.test(file);
  return (
    search.hasWord(importer, moduleNameOf(file)) || (isPackage && pathUnder(folderOf(file), importer) !== undefined)
  );
}
