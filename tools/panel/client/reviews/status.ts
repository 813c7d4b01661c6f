import type { Link, Status } from '../../../review/model/review.ts';
import { t } from '../text/language.ts';
import { badge, type Tone } from '../ui/parts.ts';

const TONES: Readonly<Record<Status, Tone>> = {
  awaiting_qa: 'info',
  needs_revision: 'warn',
  awaiting_documentation: 'good',
  completed: 'good',
};

export function statusBadge({ status, link }: { readonly status: Status; readonly link: Link }): HTMLElement {
  const isSetAside = link === 'closed' && status !== 'completed';
  return isSetAside ? badge(t.reviews.closed) : badge(t.reviews.statuses[status], TONES[status]);
}
