import { KitError } from '../../lib/errors/errors.ts';

export const MAX_NAME_LENGTH = 1000;

/** An id, a project or a title that the user gave. Any characters will do: none reaches the file system as it is. */
export function requireName(what: string, name: string): string {
  if (name.trim() === '') throw new KitError('usage', `The ${what} is empty.`);
  if (name.length > MAX_NAME_LENGTH)
    throw new KitError('usage', `The ${what} is longer than ${MAX_NAME_LENGTH} characters.`);
  return name;
}
