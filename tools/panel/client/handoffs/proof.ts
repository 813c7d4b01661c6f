import type { Objection } from '../../../handoff/gate.ts';
import type { TodoItem } from '../../../handoff/payload.ts';
import type { Proof } from '../../handoffs/detail.ts';
import { t } from '../text/language.ts';
import { type Child, h } from '../ui/dom.ts';
import { icon } from '../ui/icons.ts';
import { markdown } from '../ui/markdown.ts';
import { linkToTurn } from './address.ts';

export function proofCards(id: string, { seal, gate, uncountedTodos }: Proof): Child {
  const sealDetail = seal.ok
    ? `${t.proof.sealHint(seal.revision)} ${seal.sourceGone ? t.proof.sourceGone : ''}`
    : `${seal.file}: ${seal.reason}`;
  const passed = uncountedTodos.length === 0 ? t.proof.gateHint : t.uncounted.gateHint;
  const objections = seal.ok ? objectionList(id, gate.reasons) : t.damage.noGate;
  return [
    verdict(seal.ok, seal.ok ? t.proof.sealed : t.proof.broken, sealDetail),
    verdict(gate.ok, gate.ok ? t.proof.gatePassed : t.proof.gateFailed, [
      gate.ok ? passed : objections,
      uncountedList(uncountedTodos, ({ inherited }) => inherited === true, t.uncounted.inherited),
      uncountedList(uncountedTodos, ({ inherited }) => !inherited, t.uncounted.frozen),
    ]),
  ];
}

/** `id` is the handoff whose turns they cite. */
export function objectionList(id: string | null, reasons: readonly Objection[]): Child {
  const item = ({ code, message, seq: own }: Objection): Child => {
    // These quote a todo or a runner, whose `#3` is no turn.
    const quotesOthers = code === 'todo_open' || code === 'check_failed';
    const linkTurn = (seq: number): string | undefined =>
      id === null || (quotesOthers && seq !== own) ? undefined : linkToTurn(id, seq);
    return h('li', {}, markdown(message, { linkTurn }));
  };
  return h('ul', { class: 'objections' }, reasons.map(item));
}

function uncountedList(all: readonly TodoItem[], fits: (todo: TodoItem) => boolean, why: (n: number) => string): Child {
  const items = all.filter(fits).map(({ text }) => h('li', {}, text));
  return (
    items.length > 0 && [h('p', { class: 'uncounted' }, why(items.length)), h('ul', { class: 'objections' }, items)]
  );
}

function verdict(ok: boolean, title: string, detail: Child): Child {
  const words = h('div', { class: 'grow' }, h('strong', {}, title), h('div', { class: 'muted' }, detail));
  return h('section', { class: 'card item marked' }, icon(ok ? 'passed' : 'failed'), words);
}
