import { isSystemError } from './errors.ts';

/** For work that only saves time or space: its result, or `undefined` where the operating system refuses it. */
export function bestEffort<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (isSystemError(error)) return undefined;
    throw error;
  }
}
