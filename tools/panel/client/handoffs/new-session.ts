import type { NewSession } from '../../continuation/create.ts';
import type { Start } from '../../continuation/starts.ts';
import { t } from '../text/language.ts';
import { commandBox } from '../ui/copy.ts';
import { type Child, h } from '../ui/dom.ts';
import { button, card, facts, fold, notice } from '../ui/parts.ts';
import { relativeTime } from '../ui/time.ts';
import { linkToHandoff } from './address.ts';

/** What a start came to. `problem` is what went wrong after the session was created. */
export function newSession(session: NewSession, close: () => void, problem?: Child): Child {
  const { sessionId, created } = session;
  const isInStore = created && !problem && sessionId !== null;
  const link = isInStore && h('a', { class: 'button', href: linkToHandoff(sessionId) }, t.continuation.view);
  if (link) link.onclick = close;
  return [
    problem ?? notice('good', outcomeOf(session)),
    facts([[t.continuation.session, sessionId && h('span', { class: 'mono' }, sessionId)]]),
    howToOpen(session),
    h('div', { class: 'line end' }, link, button(t.done, close, { class: 'button primary' })),
  ];
}

/** The same again on the source's page, since a harness that takes its prompt by hand has no session to show it. */
export function startsCard(starts: readonly Start[]): Child {
  const item = (start: Start, index: number): Child => {
    const summary = [
      h('span', { class: 'grow' }, outcomeOf(start)),
      h('span', { class: 'meta' }, h('span', {}, start.harness), relativeTime(start.at)),
    ];
    return fold(`start ${start.at}`, summary, h('div', { class: 'opening' }, howToOpen(start)), { open: index === 0 });
  };
  return starts.length > 0 && card(t.resume.starts, starts.map(item));
}

function outcomeOf({ created }: NewSession): string {
  return created ? t.continuation.created : t.continuation.ready;
}

function howToOpen({ command, created, byHand }: NewSession): Child {
  if (byHand)
    return [h('p', {}, byHand.instructions), h('p', {}, t.continuation.pasteHint), commandBox(byHand.message)];
  return command && [h('p', {}, created ? t.continuation.openHint : t.continuation.startHint), commandBox(command)];
}
