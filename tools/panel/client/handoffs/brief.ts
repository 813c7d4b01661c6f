import type { StoredFacts } from '../../handoffs/detail.ts';
import { spansOfOurText } from '../markdown/spans.ts';
import { type Child, h } from '../ui/dom.ts';
import { markdown } from '../ui/markdown.ts';
import { linkToTurn } from './address.ts';

export function briefCard(id: string, { brief, chain, uncited, replies }: StoredFacts): Child {
  // The brief names an earlier handoff by the start of its id.
  const earlier = (prefix: string): string =>
    chain.find((link) => link.id.startsWith(prefix))?.stored?.reference ?? prefix;
  const text = markdown(brief.replace(/^# .*\n/, ''), {
    uncited,
    linkTurn: (seq, of) => linkToTurn(of === undefined ? id : earlier(of), seq),
    isReply(label) {
      const cited = spansOfOurText(label).find((span) => span.kind === 'turn');
      return cited !== undefined && cited.of === undefined && replies.includes(cited.seq);
    },
  });
  return h('article', { class: 'card brief' }, text);
}
