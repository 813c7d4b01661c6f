import { asKitError, isSystemError, type KitError } from './errors.ts';

/** For work that only saves time or space: its result, or `undefined` where the operating system refuses it. */
export function bestEffort<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (isSystemError(error)) return undefined;
    throw error;
  }
}

/** For what can be done without: its result, or `undefined` where it fails in any foreseen way, as on a damaged file. */
export function unlessFaulty<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (asKitError(error)) return undefined;
    throw error;
  }
}

/** For works of which one's failure must not stop the rest. */
export function tryEach<T>(works: readonly (() => T)[]): { results: T[]; faults: KitError[] } {
  const results: T[] = [];
  const faults = works.flatMap((work) => faultOf(() => results.push(work())) ?? []);
  return { results, faults };
}

/** How the work failed, if it did so in a foreseen way. */
export function faultOf(work: () => unknown): KitError | undefined {
  try {
    work();
    return undefined;
  } catch (error) {
    const fault = asKitError(error);
    if (!fault) throw error;
    return fault;
  }
}
