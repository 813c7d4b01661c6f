import { cutMiddle, ellipsize, sizeOf } from '../../lib/budget.ts';
import { inlineCode } from '../../lib/markdown.ts';
import { oneLine } from '../../lib/printable.ts';
import { loadTemplate } from '../../lib/template.ts';
import type { Surroundings } from '../../lib/user-folders.ts';
import { commandLine, count } from '../../lib/wording.ts';
import type { Payload } from '../payload.ts';
import { titleFrom } from '../title.ts';
import { type Allocation, allocate, type Content } from './allocate.ts';
import { checkItems } from './check-items.ts';
import { endingItems } from './ending-items.ts';
import { type Item, SECTIONS } from './item.ts';
import { notShown } from './not-shown.ts';
import { userItems, wordsInOrder } from './user-items.ts';
import { doneTodoItems, fileItems, openTodoItems, replyItem, subagentItem, summaryItems } from './work-items.ts';

const MAX_LABEL_LENGTH = 120;
const MIN_REPEATED_LENGTH = 40;
const MIN_SHRINK_BYTES = 16;

/** The same payload and size always give the same brief. */
export function renderBrief(payload: Payload, maxBytes: number, surroundings: Surroundings): string {
  const template = loadTemplate('brief.md', surroundings);
  const content = contentOf(payload);
  const items = inPageOrder(content);
  const show = commandLine(['handoff', 'show', oneLine(payload.id).slice(0, MAX_LABEL_LENGTH)], 'linux');
  const frame = { title: titleSuffix(payload), origin: describeOrigin(payload), showTurn: `${show} --turns N` };
  const render = (shown: Allocation): string =>
    template({ ...frame, ...sectionTexts(items, shown), notShown: notShown(items, shown, payload, show) });

  // Headings and the count of cuts depend on what is shown, so the room is found by trying.
  let room = maxBytes - sizeOf(render(new Map(items.map((item) => [item, { text: '', whole: true }]))));
  for (;;) {
    const brief = render(allocate(content, room));
    const excess = sizeOf(brief) - maxBytes;
    if (excess <= 0) return brief;
    if (room <= 0) return cutMiddle(brief, maxBytes).text;
    room -= Math.max(Math.ceil(excess / 2), MIN_SHRINK_BYTES);
  }
}

function contentOf(payload: Payload): Content {
  const words = wordsInOrder(payload);
  const checks = checkItems(payload);
  return {
    user: userItems(payload),
    ending: endingItems(payload),
    failingChecks: checks.failing,
    otherChecks: [...checks.failedCommands, ...checks.others],
    openTodos: openTodoItems(payload),
    files: fileItems(payload),
    replies: payload.lastMessages.map((reply) => replyItem(reply, words)).reverse(),
    summary: summaryItems(payload),
    background: [...doneTodoItems(payload), ...payload.subagents.map(subagentItem).reverse()],
  };
}

function inPageOrder({ user, replies, ...lists }: Content): Item[] {
  return [...user.all, ...Object.values(lists).flat(), ...[...replies].reverse()];
}

function sectionTexts(items: readonly Item[], shown: Allocation): Record<string, string> {
  const textOf = (section: string): string =>
    items
      .flatMap((item) => (item.section === section ? (shown.get(item)?.text ?? []) : []))
      .join('\n')
      .trimEnd();
  return Object.fromEntries(SECTIONS.map((section) => [section, textOf(section)]));
}

/** Nothing where the title only repeats the goal. */
function titleSuffix({ title, goal }: Payload): string {
  const stem = title.replace(/^(?:Continuation: )+|(?:…|\.{3})$/g, '');
  return titleFrom(goal ?? '').startsWith(stem.slice(0, MIN_REPEATED_LENGTH)) ? '' : `: ${label(title)}`;
}

function describeOrigin({ harness, model, metrics, cwd, branch, commit, chain, forkedFrom }: Payload): string {
  const code = (text: string): string => inlineCode(label(text));
  const place = [cwd && `folder ${code(cwd)}`, branch && `branch ${code(branch)}`, commit && `commit ${code(commit)}`];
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
