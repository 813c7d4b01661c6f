// What marks a line, by language. A pattern sees the line as written, and counts only if its match starts in the
// rule's `place`: a `debugger` in a string is none.

import type { ChangedFile } from '../evidence/evidence.ts';
import type { SourceKind } from '../source/file-kinds.ts';
import { extensionOf } from '../source/tree-paths.ts';
import { isAboutLayout, isConditional, isDocumentation, isMeantToPrint } from './intent.ts';
import type { PointerKind } from './pointer.ts';

export interface Rule {
  readonly kind: PointerKind;
  readonly place: 'code' | 'comment';
  readonly pattern: RegExp;
  readonly onlyIn?: SourceKind;
  /** Whether the line is there on purpose. */
  readonly unless?: (changed: ChangedFile, line: number, pattern: RegExp) => boolean;
}

const debug = (pattern: RegExp): Rule => ({ kind: 'debug-leftover', place: 'code', pattern });
const debugInProduct = (pattern: RegExp): Rule => ({ ...debug(pattern), onlyIn: 'production' });
const debugInTest = (pattern: RegExp): Rule => ({ ...debug(pattern), onlyIn: 'test' });
const print = (pattern: RegExp): Rule => ({ ...debug(pattern), unless: isMeantToPrint });
/** Where printing is the ordinary way to give output, a print in product code is mostly meant. */
const printInTest = (pattern: RegExp): Rule => ({ ...print(pattern), onlyIn: 'test' });
const note = (pattern: RegExp): Rule => ({ ...debug(pattern), place: 'comment', unless: isDocumentation });
const focus = (pattern: RegExp): Rule => ({ kind: 'focused-test', place: 'code', pattern, onlyIn: 'test' });
const skip = (pattern: RegExp): Rule => ({ kind: 'skipped-test', place: 'code', pattern, unless: isConditional });
const skipInTest = (pattern: RegExp): Rule => ({ ...skip(pattern), onlyIn: 'test' });
/** Tests break rules on purpose, to see what the code makes of it. */
const attribute = (pattern: RegExp): Rule => ({
  kind: 'silenced-rule',
  place: 'code',
  pattern,
  onlyIn: 'production',
  unless: isAboutLayout,
});
const directive = (pattern: RegExp): Rule => ({ ...attribute(pattern), place: 'comment' });

const ANY_LANGUAGE = [
  debug(/^(?:<{7}|>{7}) /),
  debug(/\bif ?\(? ?(?:true|false) ?(?:[){]|&&|\|\||$)|(?:&& false|\|\| true) ?(?:\) ?\{|\{|&&|\|\|)/),
  debugInProduct(
    /\b(?:throw|raise|panic!?)[ (](?:new )?(?:\w*(?:Error|Exception)\()?["'`](?:test|here|debug|wtf|xxx+|asdf\w*)\d*!*["'`]/i,
  ),
  note(
    /(?<![a-z] )\b(?:do not|don't) (?:commit|merge|submit|ship)(?: (?:this|me))?\W*$|\bno-?commit\b|\b(?:remove|delete|revert)\b.{0,20}\bbefore (?:merg|commit|ship)/i,
  ),
  note(
    /(?:\/\/|\/\*|#) ?(?:(?:TODO|FIXME|XXX)\W+)?(?:(?:remove|delete|revert) ?(?:me|this)?|debug(?:ging)?(?: only)?|temp|tmp|wip)\W*$/i,
  ),
  note(/\b(?:TODO|FIXME|XXX)\W+(?:remove|revert) (?:this )?(?:when|once|after) (?:ready|done|testing|debugging)\b/i),
  directive(/\bNOSONAR\b|\bnosemgrep\b|\bNOLINT\w*/),
];

const JAVASCRIPT = [
  debug(/(?<![\w$.])debugger ?(?:;|\}|$|\/\/)/),
  debug(/\bMath\.random\(\) ?(?:<=? ?1|>=? ?(?:0|-1))(?![\w.]| ?[-+*/])/),
  debugInTest(/\b(?:page|cy)\.pause\(\)|\b(?:screen|cy)\.debug\(/),
  print(/(?<![\w$.])console\.(?:log|dir)\(/),
  note(/\/\/ ?(?:console\.log\(.*\);?|debugger;?)$/),
  focus(
    /(?<![\w$.])(?:(?:it|test|describe|suite|context|specify|Deno\.test)(?:\.\w+)*\.only\b|(?:fit|fdescribe)\(['"`])/,
  ),
  skipInTest(/(?<![\w$.])(?:it|test|describe|suite|context|specify)(?:\.\w+)*\.(?:skip|fixme)(?:\.\w+|\((?:['"`]|$))/),
  skipInTest(/(?<![\w$.])(?:x(?:it|test|describe)\(|(?:this|t|ctx)\.skip\()/),
  directive(
    /(?:\/\/|\/\*+) ?(?:@ts-(?:ignore|nocheck|expect-error)|(?:es|ox)lint-disable|tslint:disable|(?:biome|deno-lint)-ignore)/,
  ),
];

const PYTHON = [
  debug(/(?<![\w.]|def )breakpoint\(\)|\b\w*db\.set_trace\(|\bIPython\.embed\(/),
  debug(/\b(?:el)?if (?:True|False|[01])(?::| and | or )|\b(?:and False|or True):/),
  print(/(?<![\w.]|def )(?:p?print|pprint\.pprint|ic)\((?!.*\bfile=)/),
  note(/# ?(?:print\(.*\)|breakpoint\(\))$/),
  skip(/@(?:pytest\.mark\.(?:skip\b|xfail(?:$|\((?:reason|strict|raises)))|(?:unittest\.)?(?:skip\(|expectedFailure))/),
  skipInTest(/\b(?:pytest\.skip|self\.skipTest)\(/),
  directive(/# ?(?:noqa|nosec|(?:type|pyright|ty|mypy): ?ignore|pylint: ?disable|(?:ruff|flake8): ?noqa)/),
];

const GO = [
  debug(/\b(?:spew\.Dump|runtime\.Breakpoint|pp\.Print\w*)\(/),
  printInTest(/(?<![\w.])(?:fmt\.Print(?:ln|f)?|println)\(/),
  note(/\/\/ ?fmt\.Print\w*\(.*\)$/),
  focus(/(?<![\w.])F(?:It|Describe|Context|When|Entry)\(/),
  skipInTest(/\b(?:[tb]|T\(\))\.Skip(?:f|Now)?\(|(?<![\w.])[XP](?:It|Describe|Context)\(/),
  directive(/\/\/ ?(?:nolint|lint:(?:file-)?ignore|#nosec)/),
];

const RUST = [debug(/\b(?:dbg|todo)!\(/), printInTest(/\bprintln!\(/), skip(/#\[ignore\b/), attribute(/#!?\[allow\(/)];

const RUBY = [
  debug(/\bbinding\.(?:pry|irb|break)\b|(?<=^\s*)(?:byebug|debugger)$/),
  print(/(?<=^\s*)(?:puts|pp?)[ (](?![-+|]?=)/),
  focus(/(?<=^\s*)f(?:it|describe|context) ['"A-Z]|(?<=^\s*(?:it|describe|context) .*)(?:focus: true|, :focus)\b/),
  skipInTest(/(?<=^\s*)(?:x(?:it|describe|context|specify) |(?:skip|pending)(?:$|[ (]['"]))/),
  directive(/# ?(?:rubocop|standard):(?:disable|todo)/),
];

const JAVA = [
  printInTest(/\bSystem\.(?:out|err)\.print|\b\w+\.printStackTrace\(\)/),
  skipInTest(/@(?:Disabled|Ignore)\b/),
  attribute(/@Suppress(?:Warnings|FBWarnings|Lint)?\(/),
];

const C_SHARP = [
  debug(/\bDebugger\.(?:Break|Launch)\(/),
  printInTest(/\bConsole\.Write(?:Line)?\(/),
  skipInTest(/\[(?:Ignore\b|(?:Fact|Theory)\(.*\bSkip ?=)/),
  attribute(/\bpragma warning disable|\[SuppressMessage\(/),
];

const BY_EXTENSIONS: readonly (readonly [extensions: string, rules: readonly Rule[]])[] = [
  ['js jsx mjs cjs ts tsx mts cts vue svelte astro', JAVASCRIPT],
  ['py pyi', PYTHON],
  ['go', GO],
  ['rs', RUST],
  ['rb', RUBY],
  ['java kt', JAVA],
  ['cs', C_SHARP],
  ['c h cc cpp hpp php swift dart scala', []],
];

export function rulesOf(file: string): Rule[] {
  const extension = extensionOf(file);
  const own = BY_EXTENSIONS.find(([extensions]) => extensions.split(' ').includes(extension));
  return own ? [...own[1], ...ANY_LANGUAGE] : [];
}
