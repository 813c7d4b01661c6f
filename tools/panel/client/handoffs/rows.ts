import { stemOf } from '../../../handoff/find/stem.ts';
import { projectOf } from '../../handoffs/filter.ts';
import type { Conversation } from '../../handoffs/listing.ts';
import type { FoundConversation, FoundLine } from '../../handoffs/search.ts';
import { currentPlace } from '../place.ts';
import { t } from '../text/language.ts';
import { type Child, h } from '../ui/dom.ts';
import { icon } from '../ui/icons.ts';
import { badge } from '../ui/parts.ts';
import { row } from '../ui/split.ts';
import { relativeTime } from '../ui/time.ts';
import { linkToHandoff, linkToTurn } from './address.ts';
import { repairButton } from './damage.ts';
import { endingBadge } from './ending.ts';

/** A shorter word is marked only where it stands alone. */
const MIN_STEM_LENGTH = 3;

/** A session's row, with the lines of it that a search has found. */
export function conversationRow(
  { conversation, lines }: FoundConversation,
  words: string,
  onChange: () => void,
): Child {
  const { reference, title, harness, ending, activeAt, condition } = conversation;
  const isCurrent = reference === currentPlace().id;
  const names = [projectOf(conversation), harness].map((name) => name && h('span', {}, name));
  const meta = [ending !== 'finished' && endingBadge(ending), names, relativeTime(activeAt), captureMark(conversation)];
  return h(
    'div',
    { class: 'conversation' },
    row(
      { href: linkToHandoff(reference), title: highlighted(title, words), isCurrent },
      h('span', { class: 'meta' }, meta),
    ),
    condition?.state === 'damaged' && repairButton(reference, onChange),
    lines.map((line) => lineRow(reference, line, words)),
  );
}

function captureMark({ condition, behind }: Conversation): Child {
  if (condition === null) return undefined;
  if (condition.state === 'damaged') return badge(t.damage.damaged, 'bad');
  if (condition.state === 'incomplete') return badge(t.damage.incomplete, 'warn');
  return h('span', { class: 'captured' }, icon('seal'), behind ? t.handoffs.behind : t.handoffs.captured);
}

function lineRow(reference: string, { seq, speaker, line, abandoned }: FoundLine, words: string): Child {
  const { id, options } = currentPlace();
  const href = seq === null ? linkToHandoff(reference, { view: 'timeline' }) : linkToTurn(reference, seq);
  const source = [seq !== null && `#${seq}`, t.finding.speakers[speaker], abandoned && t.timeline.abandoned];
  const title = [h('span', { class: 'muted' }, `${source.filter(Boolean).join(' ')} `), highlighted(line, words)];
  const element = row({ href, title, isCurrent: reference === id && options.turn === String(seq) });
  element.classList.add('found-line');
  return element;
}

/** Marks the other forms of a word too, since the search finds those. */
function highlighted(text: string, words: string): Child {
  const patterns = (words.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).map((word) => {
    if (!/^[a-z]+$/.test(word)) return word;
    return word.length > MIN_STEM_LENGTH ? `(?:${word}|${stemOf(word)})[a-z]{0,4}\\b|${word}` : `\\b${word}\\b`;
  });
  if (patterns.length === 0) return text;
  const parts = text.split(new RegExp(`(${patterns.join('|')})`, 'iu'));
  return parts.map((part, index) => (index % 2 ? h('mark', {}, part) : part));
}
