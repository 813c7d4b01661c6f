import type { Surroundings } from '../../lib/places/user-folders.ts';
import { commandLine } from '../../lib/text/wording.ts';
import type { Act, Subject } from '../acts/act.ts';
import { realPath } from '../policy/paths.ts';
import { rankOf } from '../policy/risk.ts';
import { canBeAuthorized, type Judgement } from './decide.ts';

const MAX_LINES = 5;

/** The reason for a refusal and, where a person can lift it, the commands that do. */
export function explainRefusal({ decision, obstacles }: Judgement, surroundings: Surroundings): string {
  if (!obstacles.every(canBeAuthorized)) return decision.reason;
  const acts = obstacles.map(({ act }) => act);
  const narrow = linesFor(acts, narrowestSubjects(acts), surroundings);
  const widest = acts.map(({ subjects }) => subjects.at(-1));
  const lines = narrow.length <= MAX_LINES ? narrow : linesFor(acts, widest, surroundings);
  const opening = `To approve it, a person runs this in a terminal of their own, in ${realPath(surroundings.cwd)}:`;
  return [`${decision.reason} ${opening}`, ...lines].join('\n  ');
}

/** What to authorize for each act: its own command or path, or the command around it if that needs it anyway. */
function narrowestSubjects(acts: readonly Act[]): (Subject | undefined)[] {
  const own = new Set(acts.map(({ subjects }) => subjects[0]));
  return acts.map(({ subjects }) => subjects.findLast((subject) => own.has(subject)));
}

/** One line for each subject, at the highest class among its acts. */
function linesFor(acts: readonly Act[], subjects: (Subject | undefined)[], surroundings: Surroundings): string[] {
  const risks = new Map<Subject, string>();
  for (const [index, { risk }] of acts.entries()) {
    const subject = subjects[index];
    if (subject && rankOf(risk) >= rankOf(risks.get(subject) ?? risk)) risks.set(subject, risk);
  }
  return [...new Set([...risks].map(([subject, risk]) => authorizeLine(subject, risk, surroundings)))];
}

function authorizeLine(subject: Subject, risk: string, { cwd, platform }: Surroundings): string {
  const what = 'target' in subject ? ['--target', subject.target] : ['--', ...subject.command];
  const line = commandLine(['handoff', 'runtime', 'authorize', '--risk', risk, ...what], platform);
  const isElsewhere = 'cwd' in subject && subject.cwd !== realPath(cwd);
  return isElsewhere ? `(${commandLine(['cd', subject.cwd], platform)} && ${line})` : line;
}
