import { withCure } from '../../lib/seal/seal.ts';

export const REPAIR_COMMAND = 'handoff runtime repair';

/** Runs work on the runtime's own files. Where it meets damage, the error names the way out. */
export function namingCure<T>(work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw withCure(error, () => REPAIR_COMMAND);
  }
}
