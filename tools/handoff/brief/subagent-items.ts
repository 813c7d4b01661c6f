import type { Finding, Payload, SubagentReport } from '../payload.ts';
import { shortenBy } from '../prose/excerpt.ts';
import { worthInReply } from '../prose/findings.ts';
import { code, type Item, line, lineItem, quoteItem } from './item.ts';

export function reportItem({ seq, task, text }: Finding): Item {
  const place = { section: 'subagents', noun: 'sub-agent report', seq, quotes: 'other' } as const;
  const label = `#${seq}, a sub-agent's report${task === null ? '' : ` on "${line(task)}"`}:`;
  return quoteItem(place, label, text, shortenBy(worthInReply));
}

/** The sub-agents whose report is not among the findings, the newest first. */
export function unreportedItems({ subagents, findings }: Payload): Item[] {
  return subagents
    .filter(({ reportSeq }) => !findings.some(({ seq }) => seq === reportSeq))
    .map(subagentItem)
    .reverse();
}

function subagentItem(subagent: SubagentReport): Item {
  const { seq, id } = subagent;
  return lineItem({ section: 'subagents', noun: 'sub-agent', seq }, `- ${code(id)} (#${seq})${whatItDid(subagent)}\n`);
}

function whatItDid({ prompt, finalText, reportSeq }: SubagentReport): string {
  if (finalText === null && reportSeq !== undefined) return ` reported in #${reportSeq}.`;
  // One that works in the background may only not have reported yet.
  if (prompt === null && finalText === null) return ': no report of it was found, and its log could not be read.';
  const task = prompt === null ? '' : ` was asked: "${line(prompt)}"`;
  return `${task}${finalText === null ? ' It left no answer.' : ` It answered: "${line(finalText)}"`}`;
}
