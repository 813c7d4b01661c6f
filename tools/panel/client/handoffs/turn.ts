import type { PagedTurn } from '../../handoffs/timeline.ts';
import { call } from '../api.ts';
import { t } from '../text/language.ts';
import { actionButton } from '../ui/dialog.ts';
import { type Child, fill, h } from '../ui/dom.ts';
import { badge } from '../ui/parts.ts';
import { exactTime } from '../ui/time.ts';

interface TurnPlace {
  readonly href: string;
  /** The address names this turn. */
  readonly isWanted: boolean;
}

export function turnRow(id: string, turn: PagedTurn, { href, isWanted }: TurnPlace): HTMLElement {
  const { seq, text, omittedChars, abandoned } = turn;
  const body = h('div', { class: 'turn-body' });
  const showWhole = async (): Promise<void> => {
    const { turn: whole } = await call('GET /api/handoff/turn', { id, turn: String(seq) });
    const rest = whole.omittedChars > 0 && h('p', { class: 'muted' }, t.timeline.tooLong(whole.omittedChars));
    fill(body, h('p', { class: 'said' }, whole.text), rest);
  };
  fill(
    body,
    h('p', { class: 'said' }, text),
    omittedChars > 0 && actionButton(t.timeline.whole(omittedChars), showWhole),
  );

  const classes = ['turn', turn.class.toLowerCase(), isWanted && 'wanted', abandoned && 'abandoned'];
  return h(
    'article',
    { class: classes.filter(Boolean).join(' '), tabindex: -1, 'data-key': `turn ${seq}` },
    h('a', { class: 'seq', href }, `#${seq}`),
    h('div', { class: 'meta' }, heading(turn)),
    body,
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
