import fs from 'node:fs';
import { openUnlinkedFile } from '../../../lib/files/byte-source.ts';
import type { Position } from '../../../transcript/format.ts';
import type { StoredTurn } from '../../store/timeline.ts';

/** Today's turns, which wait in a temp file until it is known which `seq` each has. */
export class TurnSpool {
  /** For each position, that of the turn before it. */
  readonly parents: Position[] = [0];
  readonly #ends: number[] = [0];
  readonly #descriptor = openUnlinkedFile();

  add(turn: StoredTurn, parent: Position): Position {
    const bytes = Buffer.from(JSON.stringify(turn));
    fs.writeFileSync(this.#descriptor, bytes);
    this.#ends.push((this.#ends.at(-1) ?? 0) + bytes.length);
    return this.parents.push(parent) - 1;
  }

  get(position: Position): StoredTurn {
    const [start = 0, end = 0] = this.#ends.slice(position - 1, position + 1);
    const bytes = Buffer.allocUnsafe(end - start);
    fs.readSync(this.#descriptor, bytes, 0, bytes.length, start);
    return JSON.parse(bytes.toString());
  }

  close(): void {
    fs.closeSync(this.#descriptor);
  }
}
