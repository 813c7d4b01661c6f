import { createRequire } from 'node:module';
import { setFlagsFromString } from 'node:v8';

/** V8 complains of a flag that it does not know, so each is set only for the releases in which it was seen. */
const LATER_OPTIMISATION: Readonly<Record<string, string>> = {
  10: '--interrupt-budget=3000000',
  11: '--interrupt-budget=3000000',
  13: '--invocation-count-for-turbofan=60000',
};

/**
 * For a process that analyses one change and ends. V8 would optimise the parser just as the work is done, at a third
 * of the whole cost; this makes it wait until the input has proved large.
 */
export function tuneForShortRun(): void {
  const flag = LATER_OPTIMISATION[Number.parseInt(process.versions.v8, 10)];
  if (!flag) return;
  // Once a flag has changed, V8 refuses Node's ready-compiled modules, so those still needed are loaded first.
  for (const name of ['node:child_process', 'node:crypto', 'node:os']) createRequire(import.meta.url)(name);
  setFlagsFromString(flag);
}
