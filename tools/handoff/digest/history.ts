// What the session did to the repository, and the branch that it was last seen on.
import { ellipsize } from '../../lib/text/budget.ts';
import type { SessionInfo } from '../../transcript/turn.ts';
import type { Milestone } from '../payload.ts';
import type { Line } from '../shell/line.ts';
import type { NumberedTurn } from '../store/timeline.ts';
import { branchAfter } from '../work/branch.ts';
import { milestonesIn, type Sighting } from '../work/milestones.ts';
import { vcsSteps } from '../work/vcs-steps.ts';

const MAX_MILESTONES = 200;
const MAX_TEXT_LENGTH = 200;
const OPENS_A_PULL_REQUEST = /create_?(?:pull_?request|merge_?request)/i;
const PULL_REQUEST = /https:\/\/[\w./-]+\/(?:pull|merge_requests)\/\d+/;

export interface History {
  readonly milestones: Milestone[];
  omitted: number;
  branch: { readonly name: string | null; readonly ts: string | undefined } | undefined;
}

export function followHistory(history: History, line: Line, { seq, ts, exitCode, text: output }: NumberedTurn): void {
  const steps = vcsSteps(line, exitCode, output);
  if (steps.length === 0) return;
  for (const sighting of milestonesIn(steps, output)) add(history, sighting, seq);
  const name = branchAfter(steps, output);
  if (name !== undefined) history.branch = { name, ts };
}

/** A pull request may be opened through a tool of the forge's own. */
export function followForgeTool(history: History, tool: string | undefined, { seq, text }: NumberedTurn): void {
  const link = OPENS_A_PULL_REQUEST.test(tool ?? '') ? PULL_REQUEST.exec(text)?.[0] : undefined;
  if (link !== undefined) add(history, { kind: 'opened', text: link }, seq);
}

/** Some harnesses record the branch only at the start, so what git said counts unless their record changed later. */
export function lastBranch({ branch: seen }: History, { branch, branchChangedAt = '' }: SessionInfo): string | null {
  return seen && (seen.ts ?? '') >= branchChangedAt ? seen.name : (branch ?? null);
}

function add(history: History, sighting: Sighting, seq: number): void {
  const { milestones } = history;
  const milestone = { seq, ...sighting, text: ellipsize(sighting.text, MAX_TEXT_LENGTH) };
  // A harness may give one result twice.
  if (milestones.some((known) => known.seq === seq && known.text === milestone.text)) return;
  if (milestones.push(milestone) <= MAX_MILESTONES) return;
  milestones.shift();
  history.omitted++;
}
