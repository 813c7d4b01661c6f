// What the user has agreed to is kept in sealed files in their own config folder, out of any project's reach.
import path from 'node:path';
import type { KitError } from '../errors/errors.ts';
import { makePrivateFolder } from '../files/atomic-write.ts';
import { withLock } from '../files/lock.ts';
import { DAMAGED_FOLDER, keepAside } from '../ledger/keep-aside.ts';
import { type Surroundings, userConfigFolder } from '../places/user-folders.ts';
import { damageMetBy, readSealed, type StoredFormat, withCure, writeSealed } from '../seal/seal.ts';

export interface ChoicesFile<Choices extends object = object> {
  readonly name: string;
  readonly format: StoredFormat;
  /** What holds until the user has chosen. */
  readonly none: Choices;
  /** A command that changes the file, and so mends it. */
  readonly cure: string;
}

export function readChoices<Choices extends object>(kind: ChoicesFile<Choices>, surroundings: Surroundings): Choices {
  try {
    return readSealed<Choices>(pathOf(kind, surroundings), kind.format) ?? kind.none;
  } catch (error) {
    throw withCure(error, () => kind.cure);
  }
}

export function damageToChoices(kind: ChoicesFile, surroundings: Surroundings): KitError | undefined {
  return damageMetBy(() => readChoices(kind, surroundings));
}

/** Stores what `change` returns. A damaged file is kept aside, since a choice that cannot be proven does not hold. */
export function changeChoices<Choices extends object>(
  kind: ChoicesFile<Choices>,
  surroundings: Surroundings,
  warn: (message: string) => void,
  change: (earlier: Choices) => Choices,
): void {
  const file = pathOf(kind, surroundings);
  makePrivateFolder(path.dirname(file));
  withLock(`${file}.lock`, () => {
    const keptIn =
      damageToChoices(kind, surroundings) && keepAside([file], path.join(path.dirname(file), DAMAGED_FOLDER));
    writeSealed(file, kind.format, change(keptIn ? kind.none : readChoices(kind, surroundings)));
    if (keptIn) warn(`${kind.name} was damaged, so none of your earlier choices in it holds. It is kept in ${keptIn}.`);
  });
}

function pathOf({ name }: ChoicesFile, surroundings: Surroundings): string {
  return path.join(userConfigFolder(surroundings), name);
}
