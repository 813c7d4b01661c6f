// The files that were changed and read, the searches, and the commands that worked.
import { count } from '../../lib/text/wording.ts';
import type { ChangedDeclarations, Edit, Payload, Usage } from '../payload.ts';
import { isScratch } from '../shell/scratch-paths.ts';
import { commandText } from './command-text.ts';
import { code, type Item, lineItem, shrinkingItem } from './item.ts';

const FATES = ['added', 'edited', 'removed'] as const;

interface ChangedFile extends Edit {
  readonly remark: string;
}

/** The most recently changed first, and temp files last. */
export function fileItems(payload: Payload): Item[] {
  const declarations = new Map(payload.declarations.map((changed) => [changed.path, changed]));
  return changedFiles(payload)
    .sort((one, other) => Number(isScratch(one.path)) - Number(isScratch(other.path)) || other.seq - one.seq)
    .map((file) => fileItem(file, file.remark === '' ? declarations.get(file.path) : undefined));
}

export function readItems({ filesRead }: Payload): Item[] {
  return filesRead.map((read) => lineItem({ section: 'reads', noun: 'file read', seq: read.seq }, `- ${used(read)}`));
}

export function searchItems({ searches }: Payload): Item[] {
  return searches.map((search) =>
    lineItem({ section: 'reads', noun: 'search', seq: search.seq }, `- Searched for ${used(search)}`),
  );
}

export function commandItems({ commandsThatWorked, cwd }: Payload): Item[] {
  return commandsThatWorked.map(({ seq, text }) =>
    lineItem({ section: 'commands', noun: 'command', seq }, `- ${commandText(text, cwd)} (#${seq})`),
  );
}

function used({ seq, text, times }: Usage): string {
  return `${code(text)} (#${seq}${times > 1 ? `, ${count(times, 'time')}` : ''})`;
}

function changedFiles({ filesChanged, filesChangedInRewoundTurns, filesDeleted, subagents }: Payload): ChangedFile[] {
  const deleted = new Set(filesDeleted);
  const rewound = ', in a turn that was rewound; the edit may remain on disk';
  return [
    ...filesChanged.map((edit) => ({ ...edit, remark: deleted.has(edit.path) ? ', deleted or moved' : '' })),
    ...subagents.flatMap(({ seq, filesChanged: files }) =>
      files.map(({ path }) => ({ seq, path, remark: ', by a sub-agent' })),
    ),
    ...filesChangedInRewoundTurns.map((edit) => ({ ...edit, remark: rewound })),
  ];
}

/** It shrinks by naming fewer declarations, keeping the latest of each kind. */
function fileItem({ seq, path, remark }: ChangedFile, changed: ChangedDeclarations | undefined): Item {
  const groups = FATES.map((fate) => ({ fate, names: changed?.[fate] ?? [] })).filter(({ names }) => names.length > 0);
  const longest = Math.max(0, ...groups.map(({ names }) => names.length));
  const head = `- ${code(path)} (#${seq}${remark})`;
  return shrinkingItem({ section: 'files', noun: 'changed file', seq }, longest, (shown) => {
    if (shown === 0) return head;
    return `${head}: ${groups.map(({ fate, names }) => `${fate} ${latestOf(names, shown)}`).join('; ')}`;
  });
}

function latestOf(names: readonly string[], shown: number): string {
  const more = names.length > shown ? ` and ${names.length - shown} more` : '';
  return `${names.slice(-shown).map(code).join(', ')}${more}`;
}
