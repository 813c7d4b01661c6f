// A command that printed a runner's summary is a check whatever its name, unless the summary may be an old one.
import type { Line, LineStep } from '../shell/line.ts';
import { isScratch } from '../shell/scratch-paths.ts';
import type { CheckKind } from './output/tool-report.ts';
import type { PlannedCheck } from './planned.ts';
import type { ScopedCheck } from './run.ts';
import { scopeOf } from './scope.ts';

const MAX_NAME_WORDS = 3;
const LOG_FILE = /\.(?:log|txt|out|output|tap)$|^\$/;

/** The steps that are no check by name, and may yet have run one. */
export function otherWork({ steps }: Line, planned: readonly PlannedCheck[]): LineStep[] {
  const checking = new Set(planned.map(({ step }) => step));
  const isAFormatter = ({ writes, site }: LineStep): boolean => writes.includes(site.folder);
  const isAnExperiment = ({ words, site }: LineStep): boolean =>
    [site.folder, ...words.slice(0, MAX_NAME_WORDS)].some(isScratch);
  return steps.filter(
    (step) => step.role === 'works' && !checking.has(step) && !isAFormatter(step) && !isAnExperiment(step),
  );
}

/** Whether the line prints a log that it did not write itself. */
export function showsOldOutput({ steps }: Line): boolean {
  const written = new Set(steps.flatMap(({ route }) => [route.savedTo, route.copiedTo]));
  return steps.some(
    ({ role, words, shows }) =>
      (role === 'shows' && words.some((word) => /^(?:--)?logs?\b|^capture/.test(word)) && words[0] !== 'git') ||
      shows.some(({ file }) => !written.has(file) && (LOG_FILE.test(file) || isScratch(file))),
  );
}

export function asCheck({ words, site }: LineStep, kinds: readonly CheckKind[]): ScopedCheck {
  const firstOption = words.findIndex((word, index) => index >= MAX_NAME_WORDS || /^-|\s/.test(word));
  const length = words[0] === 'git' ? 2 : firstOption < 0 ? words.length : Math.max(firstOption, 1);
  // A commit's message and a push's branch do not change what its hooks check.
  const args = words.slice(length).filter((word) => words[0] !== 'git' || word === '--no-verify');
  const check = { name: words.slice(0, length).join(' '), args, kinds, site };
  return { ...check, scope: scopeOf(check) };
}
