// `*` and `?` within a path segment, `**` across segments, and `{a,b}`. A pattern also covers all that lies under it.

const MAX_ALTERNATIVES = 256;

/** Whether some path fits both. A plain path is a pattern too. */
export function globsOverlap(one: string, other: string): boolean {
  return expand(one).some((left) => expand(other).some((right) => segmentsOverlap(left, right)));
}

function expand(glob: string): string[][] {
  const pending = [glob.replaceAll('\\', '/')];
  const expanded: string[][] = [];
  for (let next = pending.pop(); next !== undefined && expanded.length < MAX_ALTERNATIVES; next = pending.pop()) {
    const [, before, choices, after] = /^(.*?)\{([^{}]*,[^{}]*)\}(.*)$/.exec(next) ?? [];
    if (choices !== undefined) pending.push(...choices.split(',').map((choice) => `${before}${choice}${after}`));
    else expanded.push(withDescendants(next.split('/').filter((segment) => segment !== '' && segment !== '.')));
  }
  return expanded;
}

/** `src/auth` may be a folder. `*.ts` and `a.md` are taken for files, or any two patterns would meet somewhere below. */
function withDescendants(segments: string[]): string[] {
  return /[*?]|.\./.test(segments.at(-1) ?? '') ? segments : [...segments, '**'];
}

function segmentsOverlap(left: readonly string[], right: readonly string[]): boolean {
  const charactersOverlap = (a: string, b: string): boolean => a === b || a === '?' || b === '?';
  return sequencesOverlap(left, right, '**', (a, b) => sequencesOverlap([...a], [...b], '*', charactersOverlap));
}

/** Walks both patterns together. `wildcard` stands for any number of items. */
function sequencesOverlap(
  left: readonly string[],
  right: readonly string[],
  wildcard: string,
  itemsOverlap: (a: string, b: string) => boolean,
): boolean {
  const tried = new Set<string>();
  const from = (i: number, j: number): boolean => {
    if (i > left.length || j > right.length || tried.has(`${i} ${j}`)) return false;
    tried.add(`${i} ${j}`);
    const [a, b] = [left[i], right[j]];
    if (a === wildcard || b === wildcard) return from(i + 1, j) || from(i, j + 1);
    if (a === undefined || b === undefined) return a === b;
    return itemsOverlap(a, b) && from(i + 1, j + 1);
  };
  return from(0, 0);
}
