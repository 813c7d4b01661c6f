// Every use of a top-level name. The files that may import it are parsed, and each mention is followed to its source.
import type { Link, Reference } from '../../language.ts';
import type { Module } from '../module.ts';
import type { Meaning } from '../modules/names.ts';
import type { Project } from '../project.ts';
import type { Import } from '../syntax/facts.ts';
import { type Candidates, mayImport } from './candidates.ts';
import { type Mention, mentionsOf } from './mentions.ts';

const MAX_COPIES = 100;

export interface Target {
  readonly file: string;
  readonly name: string;
  /** The file no longer has the name, so only the imports that now fail count. */
  readonly isMissing?: boolean;
}

export interface Use extends Reference {
  readonly module: Module;
}

export interface Uses {
  readonly references: Use[];
  /** The import statements that name it. */
  readonly imports: Link[];
}

export function findUses(project: Project, target: Target, candidates: Candidates): Uses {
  return withCopies(project, target, candidates, new Set([keyOf(target)]));
}

/** After `other = total`, the uses of `other` count too. */
function withCopies(project: Project, target: Target, candidates: Candidates, seen: Set<string>): Uses {
  const { references, imports } = findBoundUses(project, target, candidates);
  const all = references.flatMap((use): Use[] => {
    const copy = copyMadeBy(use);
    if (!copy || seen.has(keyOf(copy)) || seen.size > MAX_COPIES) return [use];
    const links: Link[] = [...use.links, { kind: 'alias', module: use.module, token: use.token }];
    const further = withCopies(project, copy, candidates, seen.add(keyOf(copy))).references;
    const ofCopy = further.map((one) => ({ ...one, links: [...links, ...one.links], isBound: false }));
    return [{ ...use, isAlias: further.length > 0 }, ...ofCopy];
  });
  return { references: all, imports };
}

/** Each `import … as` adds a spelling to search for. */
function findBoundUses(project: Project, target: Target, candidates: Candidates): Uses {
  const references: Use[][] = [];
  const imports: Link[] = [];
  const spellings = new Set([target.name]);
  for (const name of spellings) {
    const isPromising = (file: string): boolean => file === target.file || mayImport(project, file, name);
    for (const module of candidates.withWord(name, isPromising)) {
      for (const { token } of importsIn(project, module, name, target)) {
        imports.push({ kind: 'import', module, token });
        spellings.add(module.tokens.texts[token] ?? name);
      }
      references.push(usesIn(project, module, name, target));
    }
  }
  return { references: references.flat(), imports };
}

function importsIn({ names }: Project, module: Module, name: string, target: Target): Import[] {
  const spelled = [...module.syntax.imports.values()].filter((one) => one.name === name);
  return spelled.filter((one) => names.ofImport(module.file, one).some((meaning) => isTarget(meaning, target)));
}

function usesIn(project: Project, module: Module, name: string, target: Target): Use[] {
  const isItself = (token: number): boolean =>
    module.file === target.file &&
    (module.outline.unitAt(token)?.declaration.name === target.name || isDeclaredAt(module, token));
  return mentionsOf(project, module, name).flatMap((mention) => {
    const meaning = mention.meanings.find((one) => isTarget(one, target));
    return meaning && !isItself(mention.token) && !isInExportList(module, mention)
      ? [useOf(module, mention, meaning)]
      : [];
  });
}

/** In `a, b = pair`, the statement is the unit of only one of them. */
function isDeclaredAt({ syntax: { scopes }, outline }: Module, token: number): boolean {
  return scopes.isSite(token) && scopes.scopeAt(token) === scopes.module && outline.unitAt(token) !== undefined;
}

function isTarget(meaning: Meaning, { file, name, isMissing = false }: Target): boolean {
  return (
    'file' in meaning && isMissing === (meaning.kind === 'missing') && meaning.file === file && meaning.name === name
  );
}

function useOf(module: Module, { start, token, isInString }: Mention, { links }: Meaning): Use {
  const isBound = !isInString && links.every(({ kind }) => kind !== 'runtime-module-candidate');
  return { module, start, token, links, isBound, isAlias: false };
}

function isInExportList(module: Module, { token }: Mention): boolean {
  const statement = module.statementAt(token);
  return statement !== undefined && module.isImportStatement(statement);
}

function copyMadeBy({ module, start, token }: Use): Target | undefined {
  const assignment = module.tokens.texts[start - 1] === '=' ? module.assignmentTo(start - 2) : undefined;
  if (assignment?.scope.kind !== 'module' || assignment.start !== start - 2 || assignment.end !== token + 1)
    return undefined;
  return { file: module.file, name: module.tokens.texts[assignment.start] ?? '' };
}

function keyOf({ file, name }: Target): string {
  return `${file}\0${name}`;
}
