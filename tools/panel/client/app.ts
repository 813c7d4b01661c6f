import type { Pulse } from '../pulse.ts';
import { HandoffsScreen } from './handoffs/screen.ts';
import { currentPlace, type Screen, type Section } from './place.ts';
import { ReviewsScreen } from './reviews/screen.ts';
import { SettingsScreen } from './settings/screen.ts';
import { language, t } from './text/language.ts';
import { topBar } from './top-bar.ts';
import { dismissDialogs } from './ui/dialog.ts';
import { fill, h } from './ui/dom.ts';
import { rescueFocus } from './ui/focus.ts';
import { errorNotice } from './ui/parts.ts';
import { recallScroll, resumeScroll } from './ui/scroll.ts';

const SCREENS: Readonly<Record<Section, new () => Screen>> = {
  reviews: ReviewsScreen,
  handoffs: HandoffsScreen,
  settings: SettingsScreen,
};

/** The frame of the page, and the screen that the address names. */
export class App {
  readonly #bar = h('header', { class: 'top-bar' });
  readonly #outage = h('div', { class: 'outage' });
  readonly #main = h('main', { tabindex: -1 });
  #shown: { readonly section: Section; readonly screen: Screen } | undefined;
  #pulse: Pulse | undefined;

  constructor() {
    fill(document.body, this.#bar, this.#outage, this.#main);
    this.showPlace();
  }

  showPlace(): void {
    const place = currentPlace();
    const hadFocus = document.activeElement !== document.body;
    const rowLeft = this.#main.querySelector('.row[aria-current]')?.getAttribute('href');
    recallScroll();
    if (this.#shown?.section !== place.section) {
      dismissDialogs();
      this.#shown = { section: place.section, screen: new SCREENS[place.section]() };
      fill(this.#main, this.#shown.screen.element);
      this.#drawBar();
    }
    this.#shown.screen.show(place);
    resumeScroll();
    if (!hadFocus) return;
    // On a narrow window, the half that had the focus has just been hidden.
    if (document.activeElement === this.#main) this.#main.blur();
    rescueFocus(rowLeft ? this.#main.querySelector(`.row[href="${CSS.escape(rowLeft)}"]`) : undefined);
  }

  refresh(): void {
    this.#shown?.screen.refresh();
  }

  onPulse(pulse: Pulse): void {
    const { section } = currentPlace();
    const before = this.#pulse;
    const wasOut = this.#outage.hasChildNodes();
    this.#pulse = pulse;
    fill(this.#outage);
    if (!before) this.#drawBar();
    if (wasOut || (before && before.stamps[section] !== pulse.stamps[section])) this.refresh();
  }

  onOutage(error: unknown): void {
    const notice = errorNotice(error);
    if (notice.textContent !== this.#outage.textContent) fill(this.#outage, notice);
  }

  #drawBar(): void {
    const { section } = currentPlace();
    document.documentElement.lang = language;
    document.title = `${t.sections[section]} · Handoff Kit`;
    const onLanguage = (): void => {
      this.#shown = undefined;
      this.showPlace();
    };
    fill(this.#bar, topBar({ section, folder: this.#pulse?.folder, onLanguage }));
  }
}
