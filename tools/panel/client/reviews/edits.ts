import type { ShownReview } from '../../reviews/handlers.ts';
import { t } from '../text/language.ts';
import type { Child } from '../ui/dom.ts';
import { notice } from '../ui/parts.ts';

const MAX_FILES_NAMED = 5;

/** Points out the files that differ from the snapshot, and what that means at this stage of the review. */
export function editsNotice({ review, editedFiles, stale }: ShownReview): Child {
  if (editedFiles.length === 0) return undefined;
  const names = [...editedFiles.slice(0, MAX_FILES_NAMED), ...(editedFiles.length > MAX_FILES_NAMED ? ['…'] : [])];
  const said = (hint: string): string => `${names.join(', ')}\n${hint}`;
  if (!review.verdict)
    return notice('warn', t.edits.afterSnapshot(editedFiles.length), said(t.edits.afterSnapshotHint));
  if (stale) return notice('info', t.reviews.stale, said(t.reviews.staleHint));
  return notice('good', t.edits.documentation, said(t.edits.documentationHint));
}
