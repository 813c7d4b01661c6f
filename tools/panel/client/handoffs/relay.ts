import type { LegOutcome } from '../../../handoff/relay/journal/events.ts';
import type { RelayStatus } from '../../../handoff/relay/relay.ts';
import type { ShownRelay } from '../../handoffs/relays.ts';
import { t } from '../text/language.ts';
import { commandBox } from '../ui/copy.ts';
import { type Child, h } from '../ui/dom.ts';
import { badge, card, type Tone } from '../ui/parts.ts';
import { exactTime, relativeTime } from '../ui/time.ts';
import { linkToHandoff } from './address.ts';
import { objectionList } from './proof.ts';

type ShownLeg = ShownRelay['legs'][number];

const STATUS_TONES: Readonly<Record<RelayStatus, Tone>> = {
  running: 'info',
  cut_off: 'warn',
  finished: 'good',
  stopped: 'warn',
  failed: 'bad',
};
/** That an agent said it is done is only its claim, so that gets no colour. */
const OUTCOME_TONES: Partial<Record<LegOutcome, Tone>> = { finished: 'neutral', failed: 'bad', refused: 'bad' };

/** `openId` is the handoff on whose page it stands. */
export function relayCard(relay: ShownRelay, openId: string): Child {
  const { id, status, message, waitingUntil, repaired, legs } = relay;
  const remarks = [message, waitingUntil && t.relay.waiting(exactTime(waitingUntil)), repaired && t.relay.repaired];
  const canResume = status !== 'running' && status !== 'finished';
  const steps = legs.map((leg) => legStep(leg, leg.handoff === openId, status === 'running'));
  return card(
    [t.relay.title(id), badge(t.relay.statuses[status], STATUS_TONES[status])],
    h('ol', { class: 'chain legs' }, steps),
    remarks.some(Boolean) &&
      h(
        'div',
        { class: 'item' },
        remarks.map((remark) => remark && h('p', { class: 'muted' }, remark)),
      ),
    canResume && h('div', { class: 'item' }, commandBox(`handoff relay --resume ${id}`)),
  );
}

function legStep(leg: ShownLeg, isOpen: boolean, isRunning: boolean): Child {
  const { harness, model, reference, outcome, gate } = leg;
  const name = `${t.relay.leg(leg.leg)} · ${[harness, model].filter(Boolean).join(' · ')}`;
  const unended = isRunning ? badge(t.relay.atWork, 'info') : badge(t.relay.noOutcome);
  const top = [
    h('span', { class: 'grow' }, reference && !isOpen ? h('a', { href: linkToHandoff(reference) }, name) : name),
    outcome ? badge(t.relay.outcomes[outcome], OUTCOME_TONES[outcome] ?? 'warn') : unended,
    gate && badge(gate.ok ? t.proof.gatePassed : t.proof.gateFailed, gate.ok ? 'good' : 'bad'),
  ];
  const facts = factsOf(leg).map((fact) => fact && h('span', {}, fact));
  return h(
    'li',
    { class: 'step', 'aria-current': isOpen && 'step' },
    h(
      'div',
      { class: 'grow' },
      h('div', { class: 'line' }, top),
      h('div', { class: 'meta' }, facts),
      gate && !gate.ok && h('div', { class: 'meta' }, objectionList(reference, gate.reasons)),
    ),
  );
}

function factsOf({ reason, startedAt, retries, resetsAt, changes }: ShownLeg): Child[] {
  return [
    t.relay.reasons[reason],
    relativeTime(startedAt),
    retries > 0 && t.relay.retries(retries),
    changes && t.relay.changed(changes.files.length + changes.omitted),
    changes?.committed && t.relay.committed,
    resetsAt && t.relay.limitedUntil(exactTime(resetsAt)),
  ];
}
