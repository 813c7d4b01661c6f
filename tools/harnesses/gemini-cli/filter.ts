import type { SessionInfo, Turn } from '../../transcript/turn.ts';
import { chain, type TurnFilter } from '../reading/turn-filter.ts';
import { Plans, type PlansState } from './plans.ts';
import { noRuns, Runs, type RunsState } from './runs.ts';

const REPORT_HEADER = /^Subagent '(.*)' finished\.\nTermination Reason: .*\nResult:\n/;

export interface FilterState {
  readonly runs: RunsState;
  readonly plans: PlansState;
}

export function nothingFiltered(): FilterState {
  return { runs: noRuns(), plans: { awaited: {} } };
}

export function createFilter({ runs, plans }: FilterState, info: Readonly<SessionInfo>): TurnFilter {
  return chain(new Runs(runs, info), new Plans(plans), { read: (turn) => [withReport(turn)] });
}

function withReport(turn: Turn): Turn {
  const [header, agent] = (turn.kind === 'result' && REPORT_HEADER.exec(turn.text)) || [];
  return header ? { ...turn, report: { task: agent, text: turn.text.slice(header.length) } } : turn;
}
