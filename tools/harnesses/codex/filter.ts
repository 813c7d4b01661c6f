import type { SessionInfo } from '../../transcript/turn.ts';
import { chain, type TurnFilter } from '../reading/turn-filter.ts';
import { Reports, type ReportsState } from './reports.ts';
import { noRuns, Runs, type RunsState } from './runs.ts';
import { Words, type WordsState } from './words.ts';

export interface FilterState {
  readonly runs: RunsState;
  readonly words: WordsState;
  readonly reports: ReportsState;
}

export function nothingFiltered(): FilterState {
  return { runs: noRuns(), words: { isPlanProposed: false }, reports: { tasks: {}, delivered: {} } };
}

export function createFilter({ runs, words, reports }: FilterState, info: Readonly<SessionInfo>): TurnFilter {
  return chain(new Runs(runs, info), new Reports(reports), new Words(words));
}
