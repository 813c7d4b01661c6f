import { withCommas } from '../../../lib/text/wording.ts';
import type { HandoffDetail, Proof, StoredFacts } from '../../handoffs/detail.ts';
import { call } from '../api.ts';
import { currentPlace, linkTo, type Place } from '../place.ts';
import { t } from '../text/language.ts';
import { actionButton, showMessage } from '../ui/dialog.ts';
import { type Child, h } from '../ui/dom.ts';
import { icon } from '../ui/icons.ts';
import { markdown } from '../ui/markdown.ts';
import { Pane } from '../ui/pane.ts';
import { button, emptyState, notice, warningsNotice } from '../ui/parts.ts';
import { relativeTime } from '../ui/time.ts';
import { chainCard } from './chain.ts';
import { openContinueDialog } from './continue-dialog.ts';
import { endingBadge } from './ending.ts';
import { proofCards } from './proof.ts';
import { linkToTurn, Timeline } from './timeline.ts';

/** One session or handoff. Its proof and its timeline load by themselves, so a long one delays nothing else. */
export class HandoffPage {
  readonly #detail = new Pane<HandoffDetail>({ className: 'page', render: (detail) => this.#render(detail) });
  readonly #proof = new Pane<Proof>({ className: 'columns proof', render: (proof) => proofCards(this.#id, proof) });
  readonly #timeline = new Timeline();
  readonly #onChange: () => void;
  readonly element = this.#detail.element;
  #id = '';
  #showsTimeline = false;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  show(place: Place): void {
    const { id, options } = place;
    if (id !== this.#id) {
      this.#proof.showInstead(undefined);
      this.#timeline.clear();
    }
    const changesTab = this.#showsTimeline !== (options.view === 'timeline');
    [this.#id, this.#showsTimeline] = [id ?? '', options.view === 'timeline'];
    if (id === undefined) this.#detail.showInstead(emptyState('chat', t.handoffs.choose, t.handoffs.about));
    else this.#detail.show(id, (signal) => call('GET /api/handoff', { id }, signal));
    if (changesTab) this.#detail.redraw();
    else if (this.#timeline.element.isConnected) this.#timeline.show(place);
  }

  refresh(): void {
    this.#detail.refresh();
    this.#proof.refresh();
    this.#timeline.refresh();
  }

  #render(detail: HandoffDetail): Child {
    const id = this.#id;
    const { stored } = detail;
    const proceed = button([t.handoffs.continue, icon('onward')], () => openContinueDialog(id, this.#onChange), {
      class: 'button primary',
      'data-key': 'continue',
    });
    const top = h('div', { class: 'headline' }, heading(detail), proceed);
    if (!stored)
      return [top, emptyState('chat', t.handoffs.uncaptured, t.handoffs.uncapturedHint, this.#captureButton())];
    return [
      top,
      stored.behind && notice('info', t.handoffs.goneOn, undefined, this.#captureButton()),
      this.#tabs(stored),
      this.#showsTimeline ? this.#timelineTab() : this.#briefTab(stored),
    ];
  }

  #captureButton(): Child {
    return actionButton(t.handoffs.capture, async () => {
      const { warnings } = await call('POST /api/handoff/capture', { id: this.#id });
      this.#onChange();
      if (warnings.length > 0) showMessage(t.handoffs.capture, warningsNotice(warnings));
    });
  }

  #tabs({ turns }: StoredFacts): Child {
    const tab = (view: 'timeline' | undefined, label: Child): Child => {
      const isCurrent = this.#showsTimeline === (view === 'timeline');
      const href = linkTo('handoffs', this.#id, { view });
      return h('a', { href, 'aria-current': isCurrent && 'page', 'data-key': href }, label);
    };
    const timelineLabel = [t.timeline.title, h('span', { class: 'badge neutral' }, withCommas(turns))];
    return h('nav', { class: 'tabs' }, tab(undefined, t.brief), tab('timeline', timelineLabel));
  }

  #timelineTab(): Child {
    this.#timeline.show(currentPlace());
    return this.#timeline.element;
  }

  #briefTab({ brief, chain, warnings }: StoredFacts): Child {
    const id = this.#id;
    this.#proof.show(id, (signal) => call('GET /api/handoff/proof', { id }, signal));
    // The brief names an earlier handoff by the start of its id.
    const earlier = (prefix: string): string =>
      chain.find((link) => link.id.startsWith(prefix))?.stored?.reference ?? prefix;
    const withoutTitle = brief.replace(/^# .*\n/, '');
    const text = markdown(withoutTitle, (seq, of) => linkToTurn(of === undefined ? id : earlier(of), Number(seq)));
    return [
      this.#proof.element,
      chainCard(chain),
      warningsNotice(warnings),
      h('article', { class: 'card brief' }, text),
    ];
  }
}

function heading({ id, title, ending, harness, activeAt, stored }: HandoffDetail): Child {
  const line = [
    endingBadge(ending),
    [harness, stored?.model, stored?.project].map((fact) => fact && h('span', {}, fact)),
    relativeTime(activeAt),
    h('span', { class: 'mono' }, id),
  ];
  return h('header', { class: 'grow' }, h('h1', {}, title), h('div', { class: 'meta' }, line));
}
