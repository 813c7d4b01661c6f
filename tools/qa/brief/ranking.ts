// The order in which a reviewer meets the changed files: product code first, and the riskiest of it first.

import { groupBy } from '../../lib/collections/group-by.ts';
import { textAddedBy } from '../evidence/edits.ts';
import { type Change, type ChangedFile, type Evidence, isUse } from '../evidence/evidence.ts';
import { isMarkedGenerated } from './fold/fold.ts';

export const FILE_KINDS = ['code', 'test', 'config', 'example', 'document', 'generated'] as const;

export interface RankedFile {
  readonly changed: ChangedFile;
  readonly kind: (typeof FILE_KINDS)[number];
  readonly changes: readonly Change[];
}

const CONFIG = [
  /\.(?:json[c5]?|ya?ml|toml|ini|cfg|conf|txt|xml|plist|properties|gradle|\w+proj|mod|in|patch|pot?)$/,
  /(?:^|\/)(?:\.[^/]+|[\w.-]+\.config\.\w+|(?:Make|Docker|Container|Gem|Rake|Just)file[^/]*|setup\.py|CODEOWNERS)$/,
  /^\.[^/]+\//,
];
/** Under `src/`, such a name is one of the product's own packages. */
const EXAMPLE =
  /^(?:(?!src\/)[^/]+\/)*?_?(?:examples?|samples?|demos?|playgrounds?|docs?|bench(?:marks?)?|testdata|fixtures)\//;
const DECLARES_ONLY = /\.(?:d\.[cm]?ts|pyi|s?css|less)$/;
const NO_CODE = /^\s*(?:$|\/\/|\/?\*|#|import\b|from\b|[)\]}]+[,;]?$)/;
const DECIDES =
  /\b(?:if|elif|else|for|while|switch|case|match|try|catch|except|finally|throw|raise|panic|return|await|defer|go)\b|&&|\|\||\?\?|[=!<>]=/;
const SENSITIVE =
  /auth(?!or\b)|passw|secret|crypt|permission|session|cookie|csrf|cors|sanitiz|escape|\bexec|spawn|\beval\b|innerHTML|\bsql|mutex|unsafe|unlink|migrat/i;

/** A file gets one point of risk each time its added logic doubles. These points are added to that. */
const RISK = {
  pointer: 3,
  removedGuard: 2,
  sensitive: 1.5,
  untested: 1,
  perDoublingOfCallers: 0.5,
  declaresOnly: -4,
  perDoublingOfBulk: -1.5,
};
/** A line that branches, waits or leaves counts for this many others. */
const DECISION_WEIGHT = 4;
/** About how many unchanged lines are shown with an edit. */
const CONTEXT_ROWS = 4;

/** Only code has a risk. The other files of a kind keep the order of their paths. */
export function rankFiles({ files, changes, removals, pointers }: Evidence): RankedFile[] {
  const changesByFile = groupBy(changes, ({ source }) => source.file);
  const unguarded = new Set(removals.flatMap(({ file, isReplaced }) => (isReplaced ? [] : file)));
  const pointedAt = new Set(
    pointers.flatMap(({ file, callee, kind }) => (kind === 'silenced-rule' ? [] : (callee?.file ?? file))),
  );
  const scored = files.map((changed) => {
    const ranked = { changed, kind: kindOf(changed), changes: changesByFile.get(changed.file) ?? [] };
    const warnings =
      (unguarded.has(changed.file) ? RISK.removedGuard : 0) + (pointedAt.has(changed.file) ? RISK.pointer : 0);
    return { ranked, risk: ranked.kind === 'code' ? riskOf(ranked) + warnings : 0 };
  });
  scored.sort((a, b) => FILE_KINDS.indexOf(a.ranked.kind) - FILE_KINDS.indexOf(b.ranked.kind) || b.risk - a.risk);
  return scored.map(({ ranked }) => ranked);
}

function kindOf({ file, role, sourceKind, after }: ChangedFile): RankedFile['kind'] {
  if (role === 'generated' || isMarkedGenerated(after)) return 'generated';
  if (role === 'documentation') return 'document';
  if (sourceKind === 'test') return 'test';
  if (EXAMPLE.test(file)) return 'example';
  return CONFIG.some((pattern) => pattern.test(file)) ? 'config' : 'code';
}

function riskOf({ changed, changes }: RankedFile): number {
  const { file, edits, linesRemoved } = changed;
  const added = edits.flatMap((edit) => textAddedBy(edit, changed));
  const code = added.filter((line) => !NO_CODE.test(line));
  const logic = code.reduce((sum, line) => sum + (DECIDES.test(line) ? DECISION_WEIGHT : 1), 0);
  const callers = new Set(changes.flatMap(({ paths }) => paths.flatMap(({ via }) => via.find(isUse) ?? [])));
  // Rows printed for each added line. A file that needs fewer shows more new code in the same room.
  const bulk = (1 + added.length + linesRemoved + edits.length * CONTEXT_ROWS) / (1 + added.length);
  const isUntested = changes.some(({ isRunnable, paths }) => isRunnable && !paths.some(({ test }) => test));
  return (
    Math.log2(1 + logic) +
    Math.log2(bulk) * RISK.perDoublingOfBulk +
    Math.log2(1 + callers.size) * RISK.perDoublingOfCallers +
    ([file, ...code].some((text) => SENSITIVE.test(text)) ? RISK.sensitive : 0) +
    (isUntested ? RISK.untested : 0) +
    (DECLARES_ONLY.test(file) ? RISK.declaresOnly : 0)
  );
}
