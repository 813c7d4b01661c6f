import type { SimpleCommand, Word } from '../syntax.ts';
import { joinWords, literalWord, programName, wordFrom, wordOf } from '../words.ts';
import type { WrittenFile } from '../written-file.ts';
import { type BoundParameters, bindParameters } from './parameters.ts';

type Finder = (bound: BoundParameters) => WrittenFile[];

const HERE = literalWord('.');
/** What the same cmdlets reach beside files. */
const OTHER_DRIVE = /^(?:alias|cert|env|function|hkcu|hklm|variable):|^\$null$/i;

const FINDERS: ReadonlyMap<string, Finder> = new Map(
  Object.entries({
    'add-content': valuesOf('Path'),
    'clear-content': valuesOf('Path'),
    'compress-archive': valuesOf('DestinationPath'),
    'copy-item': copied,
    'expand-archive': (bound) => changed(bound.get('DestinationPath') ?? [HERE], 'write'),
    'export-csv': valuesOf('Path'),
    'invoke-restmethod': valuesOf('OutFile'),
    'invoke-webrequest': valuesOf('OutFile'),
    'move-item': (bound) => [...copied(bound), ...changed(bound.get('Path'), 'remove')],
    'new-item': created,
    'out-file': valuesOf('Path'),
    'remove-item': (bound) => changed(bound.get('Path'), 'remove'),
    'rename-item': renamed,
    'set-content': valuesOf('Path'),
    'tee-object': valuesOf('Path'),
  } satisfies Record<string, Finder>),
);

/** What a .NET method does to each of its arguments, in order. */
const METHODS: readonly [RegExp, readonly (WrittenFile['change'] | undefined)[]][] = [
  [/^\[io\.file\]::(?:(?:write|append)all\w+|create|createtext|appendtext|openwrite)$/, ['write']],
  [/^\[io\.file\]::copy$/, [undefined, 'write']],
  [/^\[io\.(?:file|directory)\]::move$/, ['remove', 'write']],
  [/^\[io\.(?:file|directory)\]::delete$/, ['remove']],
  [/^\[io\.directory\]::createdirectory$/, ['make-folder']],
];

/** The files that a cmdlet or a method of `[IO.File]` names and changes. Those that are piped in are not seen. */
export function filesWrittenByCmdlet(command: SimpleCommand): WrittenFile[] {
  const name = programName(command);
  const changes = METHODS.find(([method]) => method.test(name))?.[1];
  if (changes)
    return changes.flatMap((change, index) =>
      change ? changed(command.words.slice(index + 1, index + 2), change) : [],
    );
  const finder = FINDERS.get(name);
  const bound = finder && bindParameters(command);
  if (!bound || bound.has('WhatIf')) return [];
  return finder(bound).filter(({ path }) => !OTHER_DRIVE.test(path.text));
}

function changed(paths: readonly Word[] | undefined, change: WrittenFile['change']): WrittenFile[] {
  return (paths ?? []).map((path) => ({ path, change }));
}

function valuesOf(parameter: string): Finder {
  return (bound) => changed(bound.get(parameter), 'write');
}

function copied(bound: BoundParameters): WrittenFile[] {
  return [{ path: bound.get('Destination')?.at(-1) ?? HERE, change: 'write', sources: bound.get('Path') }];
}

function created(bound: BoundParameters): WrittenFile[] {
  const [name] = bound.get('Name') ?? [];
  const given = bound.get('Path');
  const paths = name ? (given?.map((folder) => joinWords([folder, name], '/')) ?? [name]) : given;
  return changed(paths, /^d/i.test(bound.get('ItemType')?.[0]?.text ?? '') ? 'make-folder' : 'write');
}

/** The new name is in the folder of the old one. */
function renamed(bound: BoundParameters): WrittenFile[] {
  const [old] = bound.get('Path') ?? [];
  const [name] = bound.get('NewName') ?? [];
  if (!old || !name) return [];
  const path = wordOf([...folderOf(old), ...wordFrom(name, startOfName(name)).parts]);
  return [...changed([path], 'write'), ...changed([old], 'remove')];
}

function folderOf(path: Word): Word['parts'] {
  let remaining = startOfName(path);
  return path.parts.flatMap((part) => {
    const text = part.text.slice(0, remaining);
    remaining -= text.length;
    return text === '' ? [] : [{ ...part, text }];
  });
}

function startOfName({ text }: Word): number {
  return Math.max(text.lastIndexOf('/'), text.lastIndexOf('\\')) + 1;
}
