import path from 'node:path';
import { filesWrittenBy, type WrittenFile } from '../../lib/shell/written-files.ts';
import { filesWrittenInline } from './inline-scripts.ts';
import { EACH_FILE, type Step } from './step.ts';
import { foldersRewrittenBy } from './unnamed-edits.ts';
import { resolveIn } from './variables.ts';

/** The files that a step changes on this machine. A folder stands for files in it that the command does not name. */
export function pathsWrittenBy({ command, site }: Step): string[] {
  if (site.place !== undefined) return [];
  const named = filesWrittenBy(command).filter(({ change }) => change === 'write' || change === 'remove');
  const written = [...named.flatMap(pathsOf), ...filesWrittenInline(command), ...foldersRewrittenBy(command)];
  return written.map((file) => resolveIn(site.folder, file === EACH_FILE ? '.' : file));
}

export function pathsRemovedBy({ command, site }: Step): string[] {
  const removed = site.place === undefined ? filesWrittenBy(command).filter(({ change }) => change === 'remove') : [];
  return removed.map(({ path: { text } }) => resolveIn(site.folder, text));
}

/** `mv a.js src` changes `src/a.js`. Whether the target is a folder can only be told from the names. */
function pathsOf({ path: { text: target }, sources = [] }: WrittenFile): string[] {
  const lacksTheExtension = sources.some(({ text }) => path.extname(text) !== '') && path.extname(target) === '';
  const isFolder = sources.length > 1 || (sources.length === 1 && (target.endsWith('/') || lacksTheExtension));
  return isFolder ? sources.map(({ text }) => path.posix.join(target, path.posix.basename(text))) : [target];
}
