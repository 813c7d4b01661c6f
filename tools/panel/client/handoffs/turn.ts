import type { PagedTurn } from '../../handoffs/paging.ts';
import { t } from '../text/language.ts';
import { actionButton } from '../ui/dialog.ts';
import { type Child, h } from '../ui/dom.ts';
import { badge } from '../ui/parts.ts';
import { exactTime } from '../ui/time.ts';
import { turnBody } from './turn-body.ts';

interface TurnPlace {
  readonly href: string;
  /** The address names this turn. */
  readonly isWanted: boolean;
  /** Absent once all has been loaded that can be. */
  loadWhole?(): Promise<void>;
}

export function turnRow(turn: PagedTurn, { href, isWanted, loadWhole }: TurnPlace): HTMLElement {
  const { seq, omittedChars, abandoned } = turn;
  const rest =
    omittedChars > 0 &&
    (loadWhole
      ? actionButton(t.timeline.whole(omittedChars), loadWhole)
      : h('p', { class: 'muted' }, t.timeline.tooLong(omittedChars)));
  const classes = ['turn', turn.class.toLowerCase(), isWanted && 'wanted', abandoned && 'abandoned'];
  return h(
    'article',
    { class: classes.filter(Boolean).join(' '), tabindex: -1, 'data-key': `turn ${seq}`, 'data-seq': seq },
    h('a', { class: 'seq', href }, `#${seq}`),
    h('div', { class: 'meta' }, heading(turn)),
    h('div', { class: 'turn-body' }, turnBody(turn, rest)),
  );
}

function heading({ class: turnClass, kind, tool, exitCode, failed, abandoned, ts }: PagedTurn): Child {
  const outcome = exitCode === undefined ? failed && t.timeline.failed : t.timeline.exit(exitCode);
  return [
    h('strong', {}, t.timeline.classes[turnClass]),
    h('span', {}, t.timeline.kinds[kind]),
    tool && h('span', { class: 'mono' }, tool),
    outcome && badge(outcome, exitCode === 0 ? 'good' : 'bad'),
    abandoned && badge(t.timeline.abandoned, 'warn'),
    ts && h('time', { datetime: ts }, exactTime(ts)),
  ];
}
