import type { Objection } from '../../../handoff/gate.ts';
import type { Proof } from '../../handoffs/detail.ts';
import { t } from '../text/language.ts';
import { type Child, h } from '../ui/dom.ts';
import { icon } from '../ui/icons.ts';
import { markdown } from '../ui/markdown.ts';
import { linkToTurn } from './timeline.ts';

export function proofCards(id: string, { seal, gate }: Proof): Child {
  const sealDetail = seal.ok
    ? `${t.proof.sealHint(seal.revision)} ${seal.sourceGone ? t.proof.sourceGone : ''}`
    : `${seal.file}: ${seal.reason}`;
  const objections = (reasons: readonly Objection[]): Child =>
    markdown(reasons.map(({ message }) => `- ${message}`).join('\n'), (seq) => linkToTurn(id, Number(seq)));
  return [
    verdict(seal.ok, seal.ok ? t.proof.sealed : t.proof.broken, sealDetail),
    verdict(
      gate.ok,
      gate.ok ? t.proof.gatePassed : t.proof.gateFailed,
      gate.ok ? t.proof.gateHint : objections(gate.reasons),
    ),
  ];
}

function verdict(ok: boolean, title: string, detail: Child): Child {
  const words = h('div', { class: 'grow' }, h('strong', {}, title), h('div', { class: 'muted' }, detail));
  return h('section', { class: 'card item marked' }, icon(ok ? 'passed' : 'failed'), words);
}
