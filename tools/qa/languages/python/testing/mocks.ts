import type { Location, Step } from '../../../evidence/evidence.ts';
import type { Gap } from '../../../evidence/gaps.ts';
import { contains, itemsOf, openerAround, type Span, stringAt } from '../../tokens.ts';
import type { Module } from '../module.ts';
import type { Project } from '../project.ts';
import { keywordAmong } from '../syntax/chains.ts';
import type { Definition } from '../syntax/facts.ts';
import { meaningsOfString, namesAnAttribute } from '../uses/mentions.ts';
import { filesOffering, fixturesBefore } from './fixtures.ts';
import { isSetup, runsIn } from './setup.ts';
import { classesAround } from './test-cases.ts';

const REPLACES = /^(?:patch|object|setattr)$/;

/** The string that names what is replaced. */
interface Patch {
  readonly module: Module;
  readonly token: number;
}

const patchersByFile = new WeakMap<Module, Module[]>();

/** Where `patch`, `patch.object` or `monkeypatch.setattr` replaces one of these places while the test runs. */
export function mockGap(project: Project, file: string, places: readonly Location[], step: Step): Gap | undefined {
  const module = project.files.at(file);
  if (!module) return undefined;
  const patches = patchersOf(project, module).flatMap((patcher) => patchesIn(project, patcher, places));
  if (patches.length === 0) return undefined;
  const test = module.tests.cases.find(({ start }) => module.lineOf(start) === step.range.first)?.definition;
  if (!test) return undefined;
  const fixtures = [...fixturesBefore(project, module, test)];
  const patch = patches.find(({ module: patcher, token }) => {
    const isInFixture = fixtures.some((one) => one === patcher.definitionAround(token));
    return isInFixture || (patcher === module && appliesTo(module, token, test));
  });
  if (!patch) return undefined;
  const specifier = stringAt(patch.module.tokens, patch.token);
  return { code: 'mocked-module', file: patch.module.file, line: patch.module.lineOf(patch.token), specifier };
}

/** The test's file and those that offer it fixtures, as far as they could patch anything. */
function patchersOf(project: Project, module: Module): Module[] {
  const mayPatch = (file: string): boolean => ['patch', 'setattr'].some((word) => project.search.hasWord(file, word));
  const patchers =
    patchersByFile.get(module) ??
    [...filesOffering(project, module.file)].filter(mayPatch).flatMap((file) => project.files.at(file) ?? []);
  patchersByFile.set(module, patchers);
  return patchers;
}

function patchesIn(project: Project, module: Module, places: readonly Location[]): Patch[] {
  return places.flatMap((place) => {
    const strings = (place.symbol?.split('.') ?? []).flatMap((name) => module.stringsNaming(name));
    return strings.filter((token) => replaces(project, module, token, place)).map((token) => ({ module, token }));
  });
}

function replaces(project: Project, module: Module, token: number, { file, symbol = '' }: Location): boolean {
  const { tokens } = module;
  const opener = openerAround(tokens, token);
  if (!REPLACES.test(tokens.texts[opener - 1] ?? '')) return false;
  // With `wraps`, the real function still runs.
  if (keywordAmong(tokens, itemsOf(tokens, opener), 'wraps') !== undefined) return false;
  const [owner, member] = symbol.split('.');
  const text = stringAt(tokens, token) ?? '';
  if (member !== undefined && (text.endsWith(symbol) || (text === member && namesAnAttribute(module, token))))
    return true;
  return meaningsOfString(project, module, token).some(
    (one) => 'file' in one && one.file === file && one.name === owner,
  );
}

/** It stands in the test, on its class, or in their setup. */
function appliesTo(module: Module, token: number, test: Definition): boolean {
  const marks: Span[] = classesAround(test).flatMap(({ decorators }) => decorators);
  if ([test, ...marks].some((span) => contains(span, token))) return true;
  const around = module.definitionAround(token);
  if (!around || !isSetup(module.tokens, around)) return false;
  const suite = around.outer.definition;
  return !suite || runsIn(module, test, suite);
}
