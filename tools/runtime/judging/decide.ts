import type { Subject } from '../acts/act.ts';
import type { Classification } from '../policy/places.ts';
import { rankOf } from '../policy/risk.ts';
import { type Authorization, changeAuthorizations, covers, readAuthorizations } from './authorizations.ts';
import { type Finding, STANDINGS } from './findings.ts';
import { type Examination, examineRequest, type FilesRequest, type Gate, type PermissionRequest } from './gate.ts';

export type Verdict = 'ALLOWED' | 'DENIED' | 'NEEDS_AUTH';

export interface Decision {
  readonly verdict: Verdict;
  readonly reason: string;
  readonly risk: string;
  /** `null` for an unknown risk class. */
  readonly level: string | null;
  /** Of the path that decided, or else of the working folder. */
  readonly classification: Classification;
}

export interface Judgement {
  readonly decision: Decision;
  /** What still stands in the way, strictest first. */
  readonly obstacles: readonly Finding[];
  readonly authorizedBy: readonly Authorization[];
}

const VERDICTS = { allowed: 'ALLOWED', needs_auth: 'NEEDS_AUTH', outside: 'DENIED', denied: 'DENIED' } as const;

export const VERDICT_EXIT_CODES: Readonly<Record<Verdict, number>> = { ALLOWED: 0, DENIED: 3, NEEDS_AUTH: 4 };

/** What would be decided now. It changes nothing, so a single-use authorization stays. */
export function judge(gate: Gate, request: PermissionRequest | FilesRequest): Judgement {
  return judgeExamined(gate, examineRequest(gate, request));
}

/** Decides for something that is about to happen: a single-use authorization that allows it is spent. */
export function judgeAndSpend(gate: Gate, request: PermissionRequest | FilesRequest, lockWaitMs?: number): Judgement {
  const examination = examineRequest(gate, request);
  let judgement = judgeExamined(gate, examination);
  if (judgement.obstacles.length > 0 || !judgement.authorizedBy.some(({ once }) => once)) return judgement;
  const spend = (standing: Authorization[]): Authorization[] => {
    const { kept, ...again } = weigh(examination, standing);
    judgement = again;
    return again.obstacles.length > 0 ? standing : kept;
  };
  changeAuthorizations(gate.home, spend, lockWaitMs);
  return judgement;
}

function judgeExamined({ home }: Gate, examination: Examination): Judgement {
  const mayNeedOne = examination.findings.some(canBeAuthorized);
  return weigh(examination, mayNeedOne ? readAuthorizations(home) : []);
}

export function canBeAuthorized({ standing }: Finding): boolean {
  return standing === 'needs_auth' || standing === 'outside';
}

function weigh(examination: Examination, standing: Authorization[]): Judgement & { kept: Authorization[] } {
  const usedFor = new Map<Authorization, Subject>();
  const spent = new Set<Authorization>();
  const lastingFirst = [...standing].sort((a, b) => Number(a.once) - Number(b.once));
  const lift = ({ act }: Finding): boolean => {
    for (const subject of [...act.subjects].reverse()) {
      const fitting = lastingFirst.filter((one) => covers(one, subject, act));
      const found = fitting.find((one) => isFreeFor(subject, one, usedFor));
      if (!found) continue;
      usedFor.set(found, subject);
      if (found.once && !act.judgedAgain) spent.add(found);
      return true;
    }
    return false;
  };
  const objections = examination.findings.filter(({ standing: found }) => found !== 'allowed');
  const obstacles = objections.filter((finding) => !(canBeAuthorized(finding) && lift(finding))).sort(strictestFirst);
  return {
    decision: summarise(examination, obstacles[0], objections[0]),
    obstacles,
    authorizedBy: [...usedFor.keys()],
    kept: standing.filter((one) => !spent.has(one)),
  };
}

/** Once means once: the same command twice in one line needs two authorizations. */
function isFreeFor(subject: Subject, one: Authorization, usedFor: ReadonlyMap<Authorization, Subject>): boolean {
  const earlier = usedFor.get(one);
  if (!one.once || earlier === undefined || 'target' in subject) return true;
  return 'command' in earlier && earlier.occurrence === subject.occurrence;
}

function summarise(examination: Examination, obstacle: Finding | undefined, lifted: Finding | undefined): Decision {
  const highest = examination.findings.reduce((high, finding) => (outranks(finding, high) ? finding : high));
  const deciding = obstacle ?? lifted ?? highest;
  return {
    verdict: VERDICTS[obstacle?.standing ?? 'allowed'],
    reason: !obstacle && lifted ? `${lifted.reason} A person has authorized it.` : deciding.reason,
    risk: highest.act.risk,
    level: highest.level,
    classification: deciding.classification ?? examination.classifyFolder(),
  };
}

/** At the same risk class a later command wins: an inner command says more than the shell around it. */
function outranks(finding: Finding, other: Finding): boolean {
  const difference = rankOf(finding.act.risk) - rankOf(other.act.risk);
  return difference > 0 || (difference === 0 && finding.act.type === 'command');
}

function strictestFirst(a: Finding, b: Finding): number {
  return STANDINGS.indexOf(b.standing) - STANDINGS.indexOf(a.standing) || rankOf(b.act.risk) - rankOf(a.act.risk);
}
