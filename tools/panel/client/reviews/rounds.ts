import type { ReviewView, RoundView } from '../../../review/report/view.ts';
import { linkTo } from '../place.ts';
import { t } from '../text/language.ts';
import { type Child, h } from '../ui/dom.ts';
import { markdown } from '../ui/markdown.ts';
import { badge, card, fold, lineCounts } from '../ui/parts.ts';
import { relativeTime } from '../ui/time.ts';

/** The latest first. */
export function roundsCard({ id, rounds }: ReviewView, briefs: readonly string[]): Child {
  const folds = rounds.map((round, index) =>
    fold(`round ${round.round}`, summaryOf(round), contentOf(id, round, briefs[index] ?? '')),
  );
  return card(t.rounds.title, folds.reverse());
}

function summaryOf({ round, verdict, forced, changedFiles, openedAt }: RoundView): Child {
  const sum = (key: 'linesAdded' | 'linesRemoved'): number =>
    changedFiles.reduce((total, file) => total + file[key], 0);
  const result = verdict?.result ?? 'none';
  return [
    h('strong', {}, t.reviews.round(round)),
    badge(t.rounds.results[result], ({ pass: 'good', fail: 'bad', none: 'neutral' } as const)[result]),
    forced && badge(t.rounds.forced, 'warn'),
    h('span', { class: 'grow' }),
    h(
      'span',
      { class: 'meta' },
      h('span', {}, t.changes.files(changedFiles.length)),
      lineCounts({ linesAdded: sum('linesAdded'), linesRemoved: sum('linesRemoved') }),
      relativeTime(openedAt),
    ),
  ];
}

function contentOf(id: string, { round, verdict, qaNotes }: RoundView, brief: string): Child {
  const changes = h(
    'a',
    { href: linkTo('reviews', id, { changes: round }), 'data-key': `changes ${round}` },
    t.rounds.changes,
  );
  return h(
    'div',
    { class: 'round-body stack' },
    verdict && [
      h('h3', { class: 'eyebrow' }, t.rounds.reportBy(verdict.reviewer)),
      h('p', { class: 'sheet said' }, qaNotes || t.rounds.noRemarks),
    ],
    h('div', { class: 'line' }, h('h3', { class: 'eyebrow grow' }, t.brief), changes),
    h('div', { class: 'sheet', tabindex: 0 }, markdown(brief)),
  );
}
