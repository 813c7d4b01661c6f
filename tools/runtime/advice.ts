import type { Surroundings } from '../lib/user-folders.ts';
import { commandLine } from '../lib/wording.ts';
import type { Subject } from './acts/act.ts';
import { canBeAuthorized, type Judgement } from './decide.ts';
import { realPath } from './policy/paths.ts';
import { rankOf } from './policy/risk.ts';

const MAX_LINES = 5;

/** The reason for a refusal and, where a person can lift it, the commands that do. */
export function explainRefusal({ decision, obstacles }: Judgement, surroundings: Surroundings): string {
  if (!obstacles.every(canBeAuthorized)) return decision.reason;
  const needed = new Map<Subject, string>();
  for (const { act } of obstacles) {
    const subject = act.subjects.find((candidate) => needed.has(candidate)) ?? act.subjects[0];
    if (subject && rankOf(act.risk) >= rankOf(needed.get(subject) ?? act.risk)) needed.set(subject, act.risk);
  }
  const lines = new Set([...needed].map(([subject, risk]) => authorizeLine(subject, risk, surroundings)));
  const shown = [...lines].slice(0, MAX_LINES).map((line) => `\n  ${line}`);
  const folder = realPath(surroundings.cwd);
  return `${decision.reason} To approve it, a person runs this in a terminal of their own, in ${folder}:${shown.join('')}`;
}

function authorizeLine(subject: Subject, risk: string, { cwd, platform }: Surroundings): string {
  const what = 'target' in subject ? ['--target', subject.target] : ['--', ...subject.command];
  const line = commandLine(['handoff-runtime', 'authorize', '--risk', risk, ...what], platform);
  const isElsewhere = 'cwd' in subject && subject.cwd !== realPath(cwd);
  return isElsewhere ? `(${commandLine(['cd', subject.cwd], platform)} && ${line})` : line;
}
