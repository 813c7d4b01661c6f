// What the tools were seen to do, apart from the checks.
import { inlineCode } from '../../lib/text/markdown.ts';
import { count } from '../../lib/text/wording.ts';
import type { ChangedDeclarations, Edit, Milestone, Payload, TodoItem, Usage, UserWords } from '../payload.ts';
import { isScratch } from '../shell/scratch-paths.ts';
import { type Item, line, lineItem, shrinkingItem } from './item.ts';
import { requestsAfter } from './words-in-order.ts';

/** After so many requests an open todo may well have been forgotten rather than left to do. */
const STALE_AFTER_REQUESTS = 3;

const code = (text: string): string => inlineCode(line(text));

export function openTodoItems({ todos }: Payload, words: readonly UserWords[]): Item[] {
  const item = ({ seq, text, status, inherited }: TodoItem): Item => {
    const label = status === 'in_progress' ? 'In progress' : 'Not started';
    const requests = requestsAfter(words, seq);
    const stale = requests >= STALE_AFTER_REQUESTS ? `, not touched in the last ${requests} requests` : '';
    const remark = inherited ? ', from the session before; it may have been done since' : stale;
    return lineItem({ section: 'openTodos', noun: 'open todo', seq }, `- ${label}: ${line(text)} (#${seq}${remark})`);
  };
  return ['in_progress', 'pending'].flatMap((status) => todos.filter((todo) => todo.status === status)).map(item);
}

export function doneTodoItems({ todos }: Payload): Item[] {
  return todos
    .filter(({ status }) => status === 'completed')
    .map(({ seq, text }) => lineItem({ section: 'doneTodos', noun: 'done todo', seq }, `- ${line(text)} (#${seq})`));
}

/** The newest first. */
export function milestoneItems({ milestones }: Payload): Item[] {
  return milestones
    .map((milestone) => {
      const { seq } = milestone;
      return lineItem({ section: 'done', noun: 'git event', seq }, `- ${describeMilestone(milestone)} (#${seq})`);
    })
    .reverse();
}

/** The most recently changed first, and temp files last. */
export function fileItems(payload: Payload): Item[] {
  const { filesChanged, filesChangedInRewoundTurns, filesDeleted, subagents, declarations } = payload;
  const byPath = new Map(declarations.map((changed) => [changed.path, changed]));
  const deleted = new Set(filesDeleted);
  const remarked = (remark: string) => (edit: Edit) => ({ ...edit, remark });
  return [
    ...filesChanged.map((edit) => remarked(deleted.has(edit.path) ? ', deleted or moved' : '')(edit)),
    ...subagents
      .flatMap(({ seq, filesChanged: files }) => files.map(({ path }) => ({ seq, path })))
      .map(remarked(', by a sub-agent')),
    ...filesChangedInRewoundTurns.map(remarked(', in a turn that was rewound; the edit may remain on disk')),
  ]
    .sort((one, other) => Number(isScratch(one.path)) - Number(isScratch(other.path)) || other.seq - one.seq)
    .map((edit) => fileItem(edit, edit.remark, edit.remark === '' ? byPath.get(edit.path) : undefined));
}

export function readItems({ filesRead }: Payload): Item[] {
  return filesRead.map((usage) => usageItem('reads', 'file read', '', usage));
}

export function searchItems({ searches }: Payload): Item[] {
  return searches.map((usage) => usageItem('reads', 'search', 'Searched for ', usage));
}

export function commandItems({ commandsThatWorked }: Payload): Item[] {
  return commandsThatWorked.map((usage) => usageItem('commands', 'command', '', usage));
}

function usageItem(section: 'reads' | 'commands', noun: string, label: string, { seq, text, times }: Usage): Item {
  const often = times > 1 && section === 'reads' ? `, ${count(times, 'time')}` : '';
  return lineItem({ section, noun, seq }, `- ${label}${code(text)} (#${seq}${often})`);
}

/** It shrinks by naming fewer declarations, keeping the latest of each kind. */
function fileItem({ seq, path }: Edit, remark: string, changed?: ChangedDeclarations): Item {
  const groups = changed ? (['added', 'edited', 'removed'] as const).filter((fate) => changed[fate].length > 0) : [];
  const longest = Math.max(0, ...groups.map((fate) => changed?.[fate].length ?? 0));
  return shrinkingItem({ section: 'files', noun: 'changed file', seq }, longest, (shown) => {
    const named = groups.map((fate) => {
      const names = changed?.[fate] ?? [];
      return `${fate} ${names.slice(-shown).map(code).join(', ')}${names.length > shown ? ` and ${names.length - shown} more` : ''}`;
    });
    return `- ${code(path)} (#${seq}${remark})${shown > 0 ? `: ${named.join('; ')}` : ''}`;
  });
}

function describeMilestone({ kind, text, hash, branch }: Milestone): string {
  const commit = `${hash === undefined ? '' : ` ${hash}`}${branch === undefined ? '' : ` on ${code(branch)}`}: ${code(text)}`;
  if (kind === 'commit') return `Committed${commit}`;
  if (kind === 'amend') return `Amended the last commit${hash === undefined ? '' : ' as'}${commit}`;
  if (kind === 'push') return `Pushed: ${code(text)}`;
  return kind === 'opened' ? `Opened ${code(text)}` : code(text);
}
