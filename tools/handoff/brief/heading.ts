import { ellipsize } from '../../lib/text/budget.ts';
import { inlineCode } from '../../lib/text/markdown.ts';
import { oneLine } from '../../lib/text/printable.ts';
import { count } from '../../lib/text/wording.ts';
import type { Payload } from '../payload.ts';
import { titleFrom } from '../title.ts';

const MAX_LABEL_LENGTH = 120;
const MIN_REPEATED_LENGTH = 40;

/** Nothing where the title only repeats the goal. */
export function titleSuffix({ title, goal }: Payload): string {
  const stem = title.replace(/^(?:Continuation: )+|(?:…|\.{3})$/g, '');
  return titleFrom(goal ?? '').startsWith(stem.slice(0, MIN_REPEATED_LENGTH)) ? '' : `: ${label(title)}`;
}

export function describeOrigin({ harness, model, metrics, cwd, branch, commit, chain, forkedFrom }: Payload): string {
  const code = (text: string): string => inlineCode(label(text));
  const place = [
    cwd && `folder ${code(cwd)}`,
    branch && `branch ${code(branch)}`,
    commit && `begun at commit ${code(commit)}`,
  ];
  return [
    `From ${[`${label(harness)}${model ? ` (${label(model)})` : ''}`, count(metrics.turns, 'turn'), ...place].filter(Boolean).join(', ')}.`,
    forkedFrom && `Forked from ${code(forkedFrom)}.`,
    chain.length > 0 && `It continues ${chain.map((link) => `${code(link.id)} (${label(link.harness)})`).join(' → ')}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

function label(text: string): string {
  return ellipsize(oneLine(text), MAX_LABEL_LENGTH);
}
