// Chooses the searches that find the users of a declaration or a member, and adds what they may have missed.
import { groupBy } from '../../../../lib/collections/group-by.ts';
import { type Gap, oversizedGap } from '../../../evidence/gaps.ts';
import { sourceKindOf } from '../../../source/file-kinds.ts';
import type { Found, MayParse } from '../../language.ts';
import type { Unit } from '../../parsed-file.ts';
import { contains } from '../../tokens.ts';
import { handedOnGaps, hiddenImportGaps } from '../gaps/hidden-users.ts';
import { implicitUseGaps, undecidedGaps } from '../gaps/implicit-uses.ts';
import type { Project } from '../project.ts';
import { isSetup } from '../testing/setup.ts';
import { isCalledByPython, isConstructor } from '../values/special-methods.ts';
import type { Defined } from '../values/value.ts';
import { Candidates } from './candidates.ts';
import { findConstructions } from './constructors.ts';
import { findFixtureUses } from './fixture-uses.ts';
import { findMemberUses, findOperatorUses, type Member, memberOf } from './members.ts';
import { findUses, type Target, type Use } from './references.ts';
import { nameTester } from './telling-names.ts';

export function usesOfDeclaration(project: Project, target: Target, mayParse: MayParse): Found {
  const candidates = new Candidates(project, mayParse);
  const module = project.files.at(target.file);
  const defined = module?.definedIn(module.syntax.scopes.module, target.name);
  const asFixture = defined ? findFixtureUses(project, defined, candidates) : [];
  const references = [...findUses(project, target, candidates).references, ...asFixture];
  const ifUnused = (): Gap[] => [...implicitUseGaps(project, target), ...handedOnGaps(project, target)];
  const doubts = (): Gap[] => [
    ...hiddenImportGaps(project, target),
    ...(seemsUnused(target.file, references) ? ifUnused() : []),
  ];
  return found(references, candidates, doubts);
}

/** The file still declares the name where only a member was deleted. */
export function leftoverUses(project: Project, file: string, name: string): Found {
  const isMissing = !project.names.inFile(file, name).some((one) => one.kind === 'declared' && one.file === file);
  return usesOfDeclaration(project, { file, name, isMissing }, () => true);
}

/** `undefined` where the class is gone, so that what still uses that has to stand in. */
export function usesOfMember(
  project: Project,
  file: string,
  unit: Unit,
  mayParse: MayParse,
  wanted: 'all' | 'sure',
): Found | undefined {
  const member = memberOf(project, file, unit);
  if (!member) return undefined;
  const { owner, name } = member;
  const candidates = new Candidates(project, mayParse);
  const defined = owner.module.definedIn(owner.definition.scope, name);
  const asFixture = defined ? findFixtureUses(project, defined, candidates) : [];
  if (asFixture.length > 0 || isRunByTests(defined)) return found(asFixture, candidates, () => []);
  const { typed, untyped } = findMemberUses(project, member, candidates);
  const isTelling = wanted === 'all' ? nameTester(project, member) : () => false;
  const byName = groupBy(untyped, ({ module }) => isTelling(module));
  const references = [
    ...typed,
    ...(byName.get(true) ?? []),
    ...unnamedUses(project, member, candidates, wanted),
  ].filter(({ module, token }) => module !== owner.module || !defined || !contains(defined.definition, token));
  const isUnsure = isCalledByPython(name) || seemsUnused(file, references);
  const ifUnused = (): Gap[] => (isUnsure ? implicitUseGaps(project, { file, name }, owner) : []);
  return found(references, candidates, () => [...ifUnused(), ...undecidedGaps(byName.get(false) ?? [], unit.name)]);
}

/** Python calls these methods unasked. Where no such call is evident, whoever makes an object of the class stands in. */
function unnamedUses(project: Project, member: Member, candidates: Candidates, wanted: 'all' | 'sure'): Use[] {
  if (isConstructor(member.name)) return findConstructions(project, member, candidates);
  if (!isCalledByPython(member.name)) return [];
  if (wanted === 'sure') return findOperatorUses(project, member, candidates, (file) => sourceKindOf(file) === 'test');
  const evident = findOperatorUses(project, member, candidates, () => true);
  return evident.length > 0 ? evident : findConstructions(project, member, candidates);
}

function isRunByTests(defined: Defined | undefined): boolean {
  return (
    defined !== undefined &&
    sourceKindOf(defined.module.file) === 'test' &&
    isSetup(defined.module.tokens, defined.definition)
  );
}

/** Only tests use it, so the brief would say that it has no caller. That claim needs a closer look first. */
function seemsUnused(file: string, references: readonly Use[]): boolean {
  return sourceKindOf(file) === 'production' && references.every(({ module }) => sourceKindOf(module.file) === 'test');
}

function found(references: readonly Use[], { isComplete, oversized }: Candidates, doubts: () => Gap[]): Found {
  return { references, isComplete, doubts: () => [...[...oversized].map(oversizedGap), ...doubts()] };
}
