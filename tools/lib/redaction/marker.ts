/** Splits a text so that the markers are the odd pieces. */
export const AROUND_MARKERS = /(\[REDACTED:[a-z-]+\])/;

const OPENING = '[REDACTED:';

/** Named, because an agent will paste a row of asterisks into a real file as if it were the value. */
export function marker(kind: string): string {
  return `${OPENING}${kind}]`;
}

/** A marker's kind stands behind a colon, where rules look for names and passwords. */
export function startsKindOfMarker(text: string, at: number): boolean {
  return text.endsWith(OPENING, at);
}
