// What a disk, a crash or a new release of its writer can make of a file.
import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import type { Sandbox } from '../support/sandbox.ts';

export type Below = (bound: number) => number;

/** A flipped bit, a cut end, a hole, a run of zeros, a repeated stretch, or the whole file gone. */
export function damage(file: string, below: Below) {
  const bytes = fs.readFileSync(file);
  const [from, to] = [below(bytes.length), below(bytes.length)].sort((one, other) => one - other);
  const damaged = [
    () => bytes.fill(bytes[from] ^ (1 << below(8)), from, from + 1),
    () => bytes.subarray(0, from),
    () => Buffer.concat([bytes.subarray(0, from), bytes.subarray(to + 1)]),
    () => bytes.fill(0, from, to + 1),
    () => Buffer.concat([bytes.subarray(0, to + 1), bytes.subarray(from)]),
    () => undefined,
  ][below(6)]();
  if (damaged) fs.writeFileSync(file, damaged);
  else fs.rmSync(file);
}

/** Returns what puts the folder back as it is now. */
export function remember(site: Pick<Sandbox, 'folder'>, folder: string) {
  const copy = path.join(site.folder, 'copy');
  fs.cpSync(folder, copy, { recursive: true });
  return () => {
    fs.rmSync(folder, { recursive: true, force: true });
    fs.cpSync(copy, folder, { recursive: true });
  };
}

/** A source of choices for a property, which repeats with its seed. */
export const anyChoices = fc.infiniteStream(fc.noBias(fc.nat())).map(
  (numbers): Below =>
    (bound) =>
      numbers.next().value % bound,
);

/** Values of the wrong type, out of range, or with a meaning of their own to JavaScript or the file system. */
export const oddValue = fc.oneof(
  fc.constantFrom(null, undefined, -1, '', [], {}, [null], { toString: 1 }),
  fc.constantFrom(1e18, 0.5, 'constructor', '__proto__', '..', 'a\0b', '%'),
  fc.jsonValue({ maxDepth: 2 }),
);

/** The JSON with every nth value replaced, at any depth. */
export function withEveryNth(json: string, every: number, offset: number, replacement: unknown) {
  let seen = offset;
  return JSON.parse(json, (key, value) => (key !== '' && ++seen % every === 0 ? replacement : value));
}
