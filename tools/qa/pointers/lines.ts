import { groupBy } from '../../lib/collections/group-by.ts';
import { redact } from '../../lib/redaction/redact.ts';
import { quoteLine, quotePlace } from '../quote.ts';
import type { Pointer, PointerKind } from './pointer.ts';

const MAX_TEXT_BYTES = 160;
/** More than this of one kind in one file share a line. */
const MAX_ALIKE = 3;
const MAX_LISTED_LINES = 12;
const LABELS: Readonly<Record<PointerKind, string>> = {
  'unchanged-caller': 'unchanged caller',
  'focused-test': 'focused test',
  'debug-leftover': 'debug leftover?',
  'skipped-test': 'skipped test',
  'silenced-rule': 'silenced rule',
};

/** One line for each, in their order. The repository's text comes last on it. */
export function pointerLines(pointers: readonly Pointer[]): string[] {
  const groups = groupBy(pointers, ({ kind, file, callee }) => `${kind} ${callee?.name} ${file}`);
  return [...groups.values()].flatMap((group) => {
    const [first, ...others] = group;
    if (!first || group.length <= MAX_ALIKE) return group.map((pointer) => describe(pointer));
    const listed = others.slice(0, MAX_LISTED_LINES).map(({ line }) => line);
    const more = others.length > listed.length ? ` and ${others.length - listed.length} more` : '';
    return describe(first, ` (also lines ${listed.join(', ')}${more})`);
  });
}

function describe({ kind, file, line, text, callee }: Pointer, others = ''): string {
  const reason = callee
    ? ` of ${quoteLine(redact(callee.name))} (${quotePlace(callee.file, callee.line)}; ${quoteLine(callee.mismatch)}) at`
    : '';
  return `${LABELS[kind]}${reason} ${quotePlace(file, line)}${others}: ${quoteLine(text, MAX_TEXT_BYTES)}`;
}
