import { chain, type TurnFilter } from '../reading/turn-filter.ts';
import { type AwaitedCalls, PlansAndReports } from './plans-and-reports.ts';
import { noRuns, Runs, type RunsState } from './runs.ts';

export interface FilterState {
  readonly runs: RunsState;
  readonly awaited: AwaitedCalls;
}

export function nothingFiltered(): FilterState {
  return { runs: noRuns(), awaited: {} };
}

export function createFilter({ runs, awaited }: FilterState): TurnFilter {
  return chain(new Runs(runs), new PlansAndReports(awaited));
}
