import { splitArguments } from '../../lib/shell/options.ts';
import { programName } from '../../lib/shell/words.ts';
import { filterOf } from './filters.ts';
import { type OutputRoute, throughFilter } from './output-route.ts';
import type { Step } from './step.ts';
import { resolveIn } from './variables.ts';

/** A file that a command prints, and the route by which its lines reach the log. */
export interface ShownFile {
  readonly file: string;
  readonly route: OutputRoute;
  /** It was searched, not read. */
  readonly isSearched: boolean;
}

const PRINTS_FILES = /^(?:bat|cat|get-content|head|less|nl|tail)$/;
/** Their first operand is a pattern or a script. */
const PICKS_LINES = /^(?:awk|[ef]?grep|rg|sed|select-string)$/;
const VALUED = '-c -A -B -C -m -g -t --lines';

export function filesShownBy({ command, site, route }: Step): ShownFile[] {
  const program = programName(command);
  const picksLines = PICKS_LINES.test(program);
  if (site.place !== undefined || !(picksLines || PRINTS_FILES.test(program))) return [];
  const { operands } = splitArguments(command.words.slice(1), { valued: VALUED });
  const filter = filterOf(command);
  return operands
    .slice(picksLines ? 1 : 0)
    .filter(({ text }) => /[./\\$]/.test(text))
    .map(({ text }) => ({
      file: resolveIn(site.folder, text),
      route: filter ? throughFilter(filter, route) : route,
      isSearched: picksLines && program !== 'sed',
    }));
}
