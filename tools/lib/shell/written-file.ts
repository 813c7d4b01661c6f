import type { Word } from './syntax.ts';

export interface WrittenFile {
  /** As written, so perhaps with a variable or a pattern. `.` where a patch does not show which files it changes. */
  readonly path: Word;
  /** `remove` takes all that is below the path too. `attributes` leaves the content alone. */
  readonly change: 'write' | 'remove' | 'make-folder' | 'attributes';
  /** For a copy, a move or a link: if `path` is a folder, these land in it under their own names. */
  readonly sources?: readonly Word[];
}
