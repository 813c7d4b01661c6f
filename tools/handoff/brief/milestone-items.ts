import type { Milestone, Payload } from '../payload.ts';
import { code, type Item, lineItem } from './item.ts';

/** The newest first. */
export function milestoneItems({ milestones }: Payload): Item[] {
  return milestones.map(milestoneItem).reverse();
}

function milestoneItem(milestone: Milestone): Item {
  const { seq } = milestone;
  return lineItem({ section: 'done', noun: 'git event', seq }, `- ${describe(milestone)} (#${seq})`);
}

function describe({ kind, text, hash, branch }: Milestone): string {
  const subject = `${branch === undefined ? '' : ` on ${code(branch)}`}: ${code(text)}`;
  if (kind === 'commit') return `Committed${hash === undefined ? '' : ` ${hash}`}${subject}`;
  if (kind === 'amend') return `Amended the last commit${hash === undefined ? '' : ` as ${hash}`}${subject}`;
  if (kind === 'push') return `Pushed: ${code(text)}`;
  return kind === 'opened' ? `Opened ${code(text)}` : code(text);
}
