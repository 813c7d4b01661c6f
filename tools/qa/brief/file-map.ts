// The map that opens a large change: every changed file, with the part where it begins.

import { groupBy } from '../../lib/collections/group-by.ts';
import { sizeOf } from '../../lib/text/budget.ts';
import { count, withCommas } from '../../lib/text/wording.ts';
import { totalLines } from '../evidence/edits.ts';
import type { ChangedFile } from '../evidence/evidence.ts';
import { quotePlace } from '../quote.ts';
import type { Format } from './layout/formats.ts';

const MARKS = { added: ' new', deleted: ' deleted', renamed: ' renamed', modified: '' };
const MAX_FOLDER_DEPTH = 6;

/** The share of the first part that a map may take. A map by folders says less, so it gets less room. */
const SHARES = { files: 0.1, folders: 0.04 };

type PartOf = (changed: ChangedFile) => number | undefined;
type Lines = (partOf: PartOf) => string[];

export interface FileMap {
  /** The most that it takes. */
  readonly bytes: number;
  draw(partOf: PartOf): string;
}

/** The fullest map that fits its share: by file, or else by ever fewer folders. Without `mostParts` it names no parts. */
export function chooseMap(
  files: readonly ChangedFile[],
  format: Format,
  maxBytes: number,
  mostParts?: number,
): FileMap | undefined {
  const text = mostParts ? 'Changed files, and the [part] where each begins' : 'Changed files';
  const mapOf = (lines: Lines, share: number): FileMap | undefined => {
    const draw = (partOf: PartOf): string =>
      format.heading({ level: 2, text }) + format.body(lines(mostParts ? partOf : () => undefined));
    const bytes = sizeOf(draw(() => mostParts));
    return bytes <= maxBytes * share ? { bytes, draw } : undefined;
  };
  let map = mapOf(byFile(files), SHARES.files);
  for (let depth = MAX_FOLDER_DEPTH; !map && depth > 0; depth--) map = mapOf(byFolder(files, depth), SHARES.folders);
  return map;
}

function byFile(files: readonly ChangedFile[]): Lines {
  return (partOf) =>
    [...groupBy(files, ({ file }) => folderOf(file, Infinity))].map(([folder, group]) => {
      const entries = group.map((changed) => {
        const name = quotePlace(changed.file.slice(changed.file.lastIndexOf('/') + 1));
        const part = partOf(changed);
        return `${name}${MARKS[changed.status]}${sizeOfAll([changed])}${part === undefined ? '' : ` [${part}]`}`;
      });
      return `in ${quotePlace(folder)}: ${entries.join(', ')}`;
    });
}

function byFolder(files: readonly ChangedFile[], depth: number): Lines {
  return (partOf) =>
    [...groupBy(files, ({ file }) => folderOf(file, depth))].map(([folder, group]) => {
      const first = group.reduce((least, changed) => Math.min(least, partOf(changed) ?? Infinity), Infinity);
      const part = first === Infinity ? '' : ` [${first}]`;
      return `in ${quotePlace(folder)}: ${count(group.length, 'file')}${sizeOfAll(group)}${part}`;
    });
}

function folderOf(file: string, depth: number): string {
  return `${file.split('/').slice(0, -1).slice(0, depth).join('/') || '.'}/`;
}

/** ` +3 -1`, without a side that is 0. */
function sizeOfAll(files: readonly ChangedFile[]): string {
  const { added, removed } = totalLines(files);
  return `${added > 0 ? ` +${withCommas(added)}` : ''}${removed > 0 ? ` -${withCommas(removed)}` : ''}`;
}
