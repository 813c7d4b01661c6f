import { withCommas } from '../../../lib/text/wording.ts';
import type { HandoffDetail, Proof, StoredFacts } from '../../handoffs/detail.ts';
import type { ShownHandoff } from '../../handoffs/handlers.ts';
import { call } from '../api.ts';
import { currentPlace, type Place } from '../place.ts';
import { t } from '../text/language.ts';
import { commandBox } from '../ui/copy.ts';
import { actionButton, showMessage } from '../ui/dialog.ts';
import { type Child, h } from '../ui/dom.ts';
import { icon } from '../ui/icons.ts';
import { Pane } from '../ui/pane.ts';
import { button, emptyState, notice, warningsNotice } from '../ui/parts.ts';
import { relativeTime } from '../ui/time.ts';
import { linkToView } from './address.ts';
import { briefCard } from './brief.ts';
import { chainCard } from './chain.ts';
import { openContinueDialog } from './continue-dialog.ts';
import { conditionNotice } from './damage.ts';
import { endingBadge } from './ending.ts';
import { startsCard } from './new-session.ts';
import { proofCards } from './proof.ts';
import { relayCard } from './relay.ts';
import { Timeline } from './timeline.ts';

/** `new` holds the turns that are not captured yet. */
type Tab = 'brief' | 'timeline' | 'new';

/** One session or handoff. Its proof and its timeline load by themselves, so a long one delays nothing else. */
export class HandoffPage {
  readonly #detail = new Pane<ShownHandoff>({ className: 'page', render: (shown) => this.#render(shown) });
  readonly #proof = new Pane<Proof>({ className: 'columns proof', render: (proof) => proofCards(this.#id, proof) });
  readonly #timeline = new Timeline();
  readonly #onChange: () => void;
  readonly element = this.#detail.element;
  #id = '';

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  show({ id }: Place): void {
    if (id !== this.#id) {
      this.#proof.showInstead(undefined);
      this.#timeline.clear();
    }
    this.#id = id ?? '';
    if (id === undefined) this.#detail.showInstead(emptyState('chat', t.handoffs.choose, t.handoffs.about));
    else this.#detail.show(id, (signal) => call('GET /api/handoff', { id }, signal));
    // Its tab and all its links follow the address.
    this.#detail.redraw();
  }

  refresh(): void {
    this.#detail.refresh();
    this.#proof.refresh();
    this.#timeline.refresh();
  }

  #render(shown: ShownHandoff): Child {
    const id = this.#id;
    const { condition, resume, starts } = shown;
    const proceed = button([t.handoffs.continue, icon('onward')], () => openContinueDialog(id, this.#onChange), {
      class: 'button primary',
      'data-key': 'continue',
    });
    return [
      h('div', { class: 'headline' }, heading(shown), proceed),
      conditionNotice(id, condition, this.#onChange),
      h('section', { class: 'resume' }, h('p', {}, t.resume.ways[resume.way]), commandBox(resume.command)),
      startsCard(starts),
      this.#content(shown),
    ];
  }

  #content({ id, condition, stored }: HandoffDetail): Child {
    if (condition === null) {
      const offer = notice('info', t.handoffs.uncaptured, t.handoffs.uncapturedHint, this.#captureButton());
      return [offer, this.#timeline.show('new')];
    }
    if (!stored) return condition.state === 'damaged' && this.#timeline.show('timeline');
    const tab = tabOf(currentPlace(), stored);
    return [
      stored.behind && notice('info', t.handoffs.goneOn, undefined, this.#captureButton()),
      this.#tabs(tab, stored),
      tab === 'brief' ? this.#briefTab(id, stored) : this.#timeline.show(tab),
    ];
  }

  #captureButton(): Child {
    return actionButton(t.handoffs.capture, async () => {
      const { warnings } = await call('POST /api/handoff/capture', { id: this.#id });
      this.#onChange();
      if (warnings.length > 0) showMessage(t.handoffs.capture, warningsNotice(warnings));
    });
  }

  #tabs(current: Tab, { turns, firstNewTurn }: StoredFacts): Child {
    const link = (tab: Tab, label: Child): Child => {
      const href = linkToView(this.#id, { view: tab === 'brief' ? undefined : tab });
      return h('a', { href, 'aria-current': tab === current && 'page', 'data-key': `tab ${tab}` }, label);
    };
    return h(
      'nav',
      { class: 'tabs' },
      link('brief', t.brief),
      link('timeline', [t.timeline.title, h('span', { class: 'badge neutral' }, withCommas(turns))]),
      firstNewTurn !== null && link('new', t.reading.newTurns),
    );
  }

  #briefTab(handoffId: string, stored: StoredFacts): Child {
    const id = this.#id;
    this.#timeline.clear();
    this.#proof.show(id, (signal) => call('GET /api/handoff/proof', { id }, signal));
    this.#proof.redraw();
    return [
      this.#proof.element,
      stored.relays.map((relay) => relayCard(relay, handoffId)),
      chainCard(stored.chain, stored.relays),
      warningsNotice(stored.warnings),
      briefCard(id, stored),
    ];
  }
}

/** A link to a turn holds whether that turn has been captured or not. */
function tabOf({ options: { view, turn } }: Place, { firstNewTurn }: StoredFacts): Tab {
  if (view !== 'timeline' && view !== 'new') return 'brief';
  if (firstNewTurn === null) return 'timeline';
  if (turn === undefined) return view;
  return Number(turn) >= firstNewTurn ? 'new' : 'timeline';
}

function heading({ id, title, ending, harness, project, activeAt, stored }: HandoffDetail): Child {
  const line = [
    ending && endingBadge(ending),
    [project, harness, stored?.model].map((fact) => fact && h('span', {}, fact)),
    activeAt && relativeTime(activeAt),
    h('span', { class: 'mono' }, id),
  ];
  return h('header', { class: 'grow' }, h('h1', {}, title), h('div', { class: 'meta' }, line));
}
