const SHORT_ID_LENGTH = 12;

/** An object's id, short enough to read and long enough to give to git. */
export function shortId(id: string): string {
  return id.slice(0, SHORT_ID_LENGTH);
}
