// What lies between a program's output and the log: filters, and files.
import type { Command, Redirect } from '../../lib/shell/syntax.ts';
import { programName } from '../../lib/shell/words.ts';
import { filesWrittenBy } from '../../lib/shell/written-files.ts';
import { type Filter, filterOf, OPAQUE } from './filters.ts';
import { resolveIn } from './variables.ts';

export interface OutputRoute {
  /** From the program to the log, or to `savedTo`. */
  readonly filters: readonly Filter[];
  /** The file that gets the output in place of the log. */
  readonly savedTo?: string;
  /** A file that gets all the output as well, through `tee`. */
  readonly copiedTo?: string;
  readonly dropsErrors?: boolean;
  /** The line may end before the program does. */
  readonly inBackground?: boolean;
}

export const TO_THE_LOG: OutputRoute = { filters: [] };

const NOWHERE = /^(?:\/dev\/null|nul|\$null)$/i;

/** The route of what is piped into this command, given the route of the command's own output. */
export function pipedInto(command: Command, onward: OutputRoute, folder: string): OutputRoute {
  if (command.type !== 'simple') return throughFilter(OPAQUE, onward);
  const route = redirected(onward, command.redirects, folder);
  const filter = filterOf(command);
  if (filter) return throughFilter(filter, { ...route, copiedTo: undefined, dropsErrors: onward.dropsErrors });
  const [copy] = programName(command).startsWith('tee') ? filesWrittenBy(command) : [];
  return copy ? { ...route, copiedTo: resolveIn(folder, copy.path.text) } : route;
}

export function throughFilter(filter: Filter, onward: OutputRoute): OutputRoute {
  return { ...onward, filters: [filter, ...onward.filters] };
}

export function redirected(outer: OutputRoute, redirects: readonly Redirect[], folder: string): OutputRoute {
  let route = outer;
  for (const { operator, descriptor = 1, target } of redirects) {
    if (!operator.includes('>') || (operator === '>&' && /^\d$/.test(target.text))) continue;
    if (descriptor === 2) route = { ...route, dropsErrors: true };
    else if (NOWHERE.test(target.text)) route = throughFilter(OPAQUE, route);
    else route = { filters: [], savedTo: resolveIn(folder, target.text), inBackground: route.inBackground };
  }
  return route;
}
