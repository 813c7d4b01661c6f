import type { Ending } from '../../../transcript/turn.ts';
import { t } from '../text/language.ts';
import { badge, type Tone } from '../ui/parts.ts';

const TONES: Partial<Record<Ending, Tone>> = { finished: 'good', error: 'bad', rate_limit: 'warn' };

export function endingBadge(ending: Ending): HTMLElement {
  return badge(t.handoffs.endings[ending], TONES[ending]);
}
