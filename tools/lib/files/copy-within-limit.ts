import { KitError } from '../errors/errors.ts';
import { corrupt } from '../seal/seal.ts';
import { withCommas } from '../text/wording.ts';
import { writeFileDurably } from './atomic-write.ts';
import { type ByteSource, chunksOf } from './byte-source.ts';

/** Copies a file that came from elsewhere, and closes it. One that is missing or too large is refused. */
export function copyWithinLimit(source: ByteSource | undefined, copy: string, maxBytes: number): void {
  if (!source) throw corrupt(copy, 'it is missing');
  try {
    if (source.size > maxBytes) {
      const sizes = `${withCommas(source.size)} bytes; the limit is ${withCommas(maxBytes)}`;
      throw new KitError('invalid_input', `${copy} has ${sizes}.`);
    }
    writeFileDurably(copy, chunksOf(source));
  } finally {
    source.close();
  }
}
