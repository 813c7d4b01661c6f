/** `--name=value`, or nothing without a value. As one word, a value that starts with a dash is not taken for a flag. */
export function flag(name: string, value: string | undefined): string[] {
  return value === undefined ? [] : [`${name}=${value}`];
}
