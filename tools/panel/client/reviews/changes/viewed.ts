// A mark belongs to one version of a file's diff, so it lapses when a later round changes the file.
import type { ShownFile } from '../../../reviews/changes.ts';
import { forThisBrowser } from '../../storage.ts';

export function viewedIn(review: string): (file: ShownFile) => boolean {
  const marks = marksOf(review);
  return (file) => marks.has(markFor(file));
}

export function setViewed(review: string, file: ShownFile, isViewed: boolean): void {
  const marks = marksOf(review);
  if (isViewed) marks.add(markFor(file));
  else marks.delete(markFor(file));
  forThisBrowser.put(`viewed.${review}`, [...marks]);
}

export function markFor({ path, version }: ShownFile): string {
  return `${version} ${path}`;
}

function marksOf(review: string): Set<string> {
  return new Set(forThisBrowser.get<string[]>(`viewed.${review}`));
}
