// What goes from one store to another: a review's ledger, head and snapshots, byte for byte, and a label.
import type { ByteSource } from '../../lib/files/byte-source.ts';

export const LABEL = 'parcel.json';
export const LABEL_FORMAT = { format: 'handoff-kit.review-parcel', version: 1 } as const;

/** The most that is taken in, of any one file. */
export const MAX_REVIEW_FILE_BYTES = 256 * 2 ** 20;

export interface Label {
  readonly project: string;
  /** The first commit of its repository. */
  readonly repository: string;
  readonly isPruned: boolean;
}

export interface ReviewParcel {
  /** Where it is, for messages. */
  readonly label: string;
  /** By its path from the review's folder. `undefined` where there is no such file. */
  open(name: string): ByteSource | undefined;
}
