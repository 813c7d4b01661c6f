import type { TestContext } from 'node:test';
import { createChange, type Files } from '../../support/change.ts';

const GO_MOD = { 'go.mod': 'module example.com/shop\n\ngo 1.24\n' };
export const TOTAL = 'package shop\n\nfunc Total(a int) int {\n\treturn a + 1\n}\n';

/** A change in the module `example.com/shop`. */
export const goChange = (t: TestContext, before: Files, after) =>
  createChange(t, { ...GO_MOD, ...before }, after).analyse();

/** The places of the lines that end in this comment, such as `// use`. */
export function marked(files: Files, mark = 'use') {
  const ends = (line: string) => line.trimEnd().endsWith(`// ${mark}`);
  return Object.keys(files)
    .sort()
    .flatMap((file) =>
      `${files[file]}`.split('\n').flatMap((line, index) => (ends(line) ? `${file}:${index + 1}` : [])),
    );
}

/** The direct users of one change, as `kind file:line`. */
export function usersOf({ evidence }, symbol: string) {
  const { paths } = evidence.changes.find(({ source }) => source.symbol === symbol);
  const steps = paths.flatMap(({ via, test }) => via[0] ?? test ?? []);
  return [
    ...new Set(steps.flatMap(({ kind, file, useLines }) => useLines.map((line) => `${kind} ${file}:${line}`))),
  ].sort();
}
