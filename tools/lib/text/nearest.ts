/** ` Did you mean X?` for the candidate closest to a mistyped word, or nothing where none is close. */
export function suggestNearest(word: string, candidates: readonly string[]): string {
  const typed = word.toLowerCase();
  let nearest: string | undefined;
  let shortest = Math.max(2, Math.floor(typed.length / 3)) + 1;
  for (const candidate of candidates) {
    const known = candidate.toLowerCase();
    const distance = typed.length > 2 && known.startsWith(typed) ? 1 : editDistance(typed, known);
    if (distance < shortest) [nearest, shortest] = [candidate, distance];
  }
  return nearest === undefined ? '' : ` Did you mean ${nearest}?`;
}

function editDistance(from: string, to: string): number {
  let above = Array.from({ length: to.length + 1 }, (_, column) => column);
  for (let line = 0; line < from.length; line++) {
    const row = [line + 1];
    for (let column = 0; column < to.length; column++) {
      const substitute = (above[column] ?? 0) + (from[line] === to[column] ? 0 : 1);
      row.push(Math.min(substitute, (above[column + 1] ?? 0) + 1, (row[column] ?? 0) + 1));
    }
    above = row;
  }
  return above[to.length] ?? 0;
}
