// What the name of a task or script says about it.
import type { CheckKind } from './output/tool-report.ts';

const KIND_BY_WORD: readonly (readonly [RegExp, CheckKind])[] = [
  [/^(?:tests?|specs?|unit|unittests?|e2e|integration|smoke|cov|coverage|pytest|jest|vitest|nextest|py\d+)$/, 'test'],
  [/^(?:typecheck|types?|typing|tsc|mypy|pyright)$/, 'types'],
  [/^(?:lints?|eslint|clippy|vet|ruff|flake8|rubocop|checkstyle|detekt|ktlint|analy[sz]e)$/, 'lint'],
  [/^(?:build|compile|assemble)$/, 'build'],
];
const ANY_CHECK = /^(?:checks?|verify|validate|ci|qa|precommit|preflight|presubmit)$/;
const NOT_A_CHECK =
  /^(?:watch|clean|serve|dev|gen|generate|setup|install|seed|start|stop|up|down|new|create|list|open|report|update|deploy|release|publish)$/;
const FORMATS = /^(?:fmt|format|prettier)$/;
/** Words that change how a task runs, and not what it checks. */
const MANNER = /^(?:fix|run|once|verbose|quiet|cov|coverage|write)$/;
const EVERYTHING = /^(?:all|full|ci)$/;
const APART = /^(?:e2e|integration|smoke|browser|acceptance|slow|race)$/;

/** The kinds of check that a name promises, or `undefined` for a task that is none. */
export function kindsOfTask(task: string): CheckKind[] | undefined {
  const words = wordsOf(task);
  if (words.some((word) => NOT_A_CHECK.test(word))) return undefined;
  const kinds = KIND_BY_WORD.filter(([name]) => words.some((word) => name.test(word))).map(([, kind]) => kind);
  // `build:types` and `compile-tests` compile; `lint:tests` lints.
  const [leading] = KIND_BY_WORD.filter(([name]) => name.test(words[0] ?? '')).map(([, kind]) => kind);
  if (leading && leading !== 'test') return [leading];
  if (kinds.length > 0) return kinds;
  if (!words.some((word) => ANY_CHECK.test(word))) return undefined;
  return words.some((word) => FORMATS.test(word)) ? ['lint'] : [];
}

/** Whether a run of one task does all that a run of the other does, going by their names. */
export function taskIncludes(wide: string, narrow: string): boolean {
  const [outer, inner] = [essenceOf(wide), essenceOf(narrow)];
  if (outer.join() === inner.join()) return true;
  const [family, part] = outer;
  if (family !== inner[0] || outer.length > 2) return false;
  if (part !== undefined) return EVERYTHING.test(part) && (part !== 'ci' || isPlainOrUnit(inner));
  return family === 'lint' || (family === 'test' && isPlainOrUnit(inner));
}

/** `test`, `lint`, `check` and `test:ci` are the whole of their kind. `test:e2e` is a part. */
export function isWholeSuite(task: string): boolean {
  const [family = '', part, ...more] = essenceOf(task);
  if (more.length > 0 || APART.test(family)) return false;
  return part === undefined || EVERYTHING.test(part) || part === 'unit';
}

/** `test:unit` and tox's `py312` run the ordinary tests, but say nothing of the tasks beside them. */
export function isOneOfSeveral(task: string): boolean {
  return wordsOf(task).some((word) => /^(?:unit|py\d+)$/.test(word));
}

/** A part that the usual run leaves out, such as `test:integration`. */
export function isSuiteApart(task: string): boolean {
  return wordsOf(task).some((word) => APART.test(word) || EVERYTHING.test(word));
}

function isPlainOrUnit([, part, ...more]: readonly string[]): boolean {
  return more.length === 0 && (part === undefined || part === 'unit');
}

function essenceOf(task: string): string[] {
  const words = wordsOf(task.replace(/type[-_:]?check|check[-_:]?types/i, 'typecheck'));
  return words.filter((word) => !MANNER.test(word)).map((word) => (word === 'tests' ? 'test' : word));
}

/** Gradle's names, such as `testDebugUnitTest`, are taken word by word too. */
function wordsOf(task: string): string[] {
  const spaced = task.replace(/pre-commit/, 'precommit').replace(/(?<=[a-z])(?=[A-Z])/g, ' ');
  return spaced.toLowerCase().match(/[a-z\d]+/g) ?? [];
}
