import { KitError } from '../lib/errors/errors.ts';
import { withCommas } from '../lib/text/wording.ts';

/** The check that the command line makes of `--max-bytes`. */
export function checkMaxBytes(maxBytes: number | undefined, least: number): void {
  if (maxBytes === undefined || (Number.isSafeInteger(maxBytes) && maxBytes >= least)) return;
  throw new KitError('usage', `maxBytes must be a whole number of at least ${withCommas(least)}, but got ${maxBytes}.`);
}
