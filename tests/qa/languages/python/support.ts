import { isUse } from '../../../../tools/qa/evidence/evidence.ts';
import { createChange, EDIT } from '../../support/change.ts';

export const TOTAL = 'def total(a):\n    return a + 1\n';

/** Analyses a change, which by default edits `shop/cart.py`. A line that ends in `# use` or `# name` is expected as a use. */
export function analyse(t, files: Record<string, string>, after: object = { 'shop/cart.py': EDIT }) {
  const result = createChange(t, files, after).analyse();
  const changeOf = (symbol: string) => result.evidence.changes.find(({ source }) => source.symbol === symbol);
  const firstSteps = (symbol: string) =>
    changeOf(symbol).paths.flatMap(({ via, test }) => via.find(isUse) ?? test ?? []);
  return {
    ...result,
    changeOf,
    marked: (mark = 'use') =>
      Object.entries(files)
        .flatMap(([file, text]) =>
          text.split(/\r?\n/).flatMap((line, at) => (line.endsWith(`# ${mark}`) ? `${file}:${at + 1}` : [])),
        )
        .sort(),
    /** The lines that use it directly: the surer ones, or those matched by name. */
    uses(symbol: string, byName = false) {
      const steps = firstSteps(symbol).filter(({ kind }) => (kind === 'name-match') === byName);
      return [...new Set(steps.flatMap(({ file, useLines }) => useLines.map((line) => `${file}:${line}`)))].sort();
    },
    doubts: Object.fromEntries(
      result.paths.flatMap(({ via }) => (via.at(-1)?.doubt ? [[via.at(-1).title, via.at(-1).doubt]] : [])),
    ),
  };
}
