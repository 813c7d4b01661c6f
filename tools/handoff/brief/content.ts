import type { Payload } from '../payload.ts';
import { type CheckItems, checkItems } from './check-items.ts';
import { type ClaimItems, claimItems } from './claim-items.ts';
import { endingItems } from './ending-items.ts';
import type { Item } from './item.ts';
import { milestoneItems } from './milestone-items.ts';
import { type PlanItems, planItems } from './plan-items.ts';
import type { Layout } from './sections.ts';
import { stepItems } from './step-items.ts';
import { summaryItems } from './summary-items.ts';
import { doneTodoItems, openTodoItems } from './todo-items.ts';
import { type UserItems, userItems } from './user-items.ts';
import { wordsInOrder } from './words-in-order.ts';
import { commandItems, fileItems, readItems, searchItems } from './working-set-items.ts';

/** All that the brief could say. Each list has its most important entry first. */
export interface Content extends ClaimItems, PlanItems {
  readonly user: UserItems;
  readonly checks: CheckItems;
  readonly ending: Item[];
  readonly steps: Item[];
  readonly openTodos: Item[];
  readonly doneTodos: Item[];
  readonly milestones: Item[];
  readonly files: Item[];
  readonly reads: Item[];
  readonly searches: Item[];
  readonly commands: Item[];
  readonly summary: Item[];
}

export function contentOf(payload: Payload, layout: Layout, lacksWork = false): Content {
  const words = wordsInOrder(payload);
  return {
    ...claimItems(payload, words, layout),
    ...planItems(payload, words),
    user: userItems(payload, layout),
    checks: checkItems(payload, lacksWork),
    ending: endingItems(payload),
    steps: stepItems(payload),
    openTodos: openTodoItems(payload, words),
    doneTodos: doneTodoItems(payload),
    milestones: milestoneItems(payload),
    files: fileItems(payload),
    reads: readItems(payload),
    searches: searchItems(payload),
    commands: commandItems(payload),
    summary: summaryItems(payload, words),
  };
}

export function inPageOrder(content: Content): Item[] {
  const { user, checks, steps, findings, lastReply, milestones, oldPlan, planInHand } = content;
  const inTime = (items: readonly Item[]): Item[] => [...items].reverse().sort((one, other) => one.seq - other.seq);
  return [
    user.all,
    content.ending,
    inTime(steps),
    content.openTodos,
    checks.failing,
    checks.failedCommands,
    checks.others,
    oldPlan,
    planInHand,
    inTime([...findings, ...content.lastRemarks]),
    lastReply,
    inTime(milestones),
    content.doneTodos,
    content.files,
    content.reads,
    content.searches,
    content.commands,
    content.summary,
  ].flat();
}
