import { refusalOf } from '../api.ts';
import { t } from '../text/language.ts';
import { type Child, fill, h } from './dom.ts';
import { button, errorNotice, loadingState } from './parts.ts';
import { resumeScroll } from './scroll.ts';

type Load<Data> = (signal: AbortSignal) => Promise<Data>;

interface PaneOptions<Data> {
  readonly className?: string;
  readonly loadingText?: string;
  /** For paging: what is there stays until the next arrives. */
  readonly keepsContent?: boolean;
  render(data: Data): Child;
  /** Called when something other than before is on screen, and not after a refresh. */
  onShown?(data: Data): void;
}

/** A part of the page that shows one answer of the server: loading, failed or loaded. */
export class Pane<Data> {
  readonly element: HTMLElement;
  readonly #options: PaneOptions<Data>;
  #source: { readonly key: string; readonly load: Load<Data> } | undefined;
  #request: AbortController | undefined;
  #data: Data | undefined;
  #isOutdated = false;

  constructor(options: PaneOptions<Data>) {
    this.#options = options;
    this.element = h('div', { class: options.className });
  }

  /** Does nothing where `key` is what it shows already. */
  show(key: string, load: Load<Data>): void {
    if (this.#source?.key === key) return;
    this.#source = { key, load };
    this.element.setAttribute('aria-busy', 'true');
    if (!this.#options.keepsContent || this.#data === undefined)
      fill(this.element, loadingState(this.#options.loadingText));
    this.#data = undefined;
    void this.#load(load);
  }

  showInstead(content: Child): void {
    this.#request?.abort();
    [this.#source, this.#request, this.#data] = [undefined, undefined, undefined];
    this.element.removeAttribute('aria-busy');
    fill(this.element, content);
  }

  /** A load under way is not cut off: while changes keep coming, none would ever end. */
  refresh(): void {
    if (this.#request) this.#isOutdated = true;
    else if (this.#source) void this.#load(this.#source.load);
  }

  redraw(): void {
    if (this.#data !== undefined) fill(this.element, this.#options.render(this.#data));
  }

  async #load(load: Load<Data>): Promise<void> {
    this.#request?.abort();
    const request = new AbortController();
    [this.#request, this.#isOutdated] = [request, false];
    try {
      const data = await load(request.signal);
      if (!request.signal.aborted) this.#accept(data);
    } catch (error) {
      if (!request.signal.aborted) this.#fail(error);
    }
    if (request.signal.aborted) return;
    this.#request = undefined;
    if (this.#isOutdated) this.refresh();
  }

  #accept(data: Data): void {
    const before = this.#data;
    this.element.removeAttribute('aria-busy');
    this.#data = data;
    if (JSON.stringify(data) !== JSON.stringify(before)) this.redraw();
    if (before === undefined) this.#options.onShown?.(data);
    resumeScroll();
  }

  #fail(error: unknown): void {
    this.element.removeAttribute('aria-busy');
    // The page says at its top that the server is gone, and what is on screen can still be read.
    if (this.#data !== undefined && refusalOf(error).code === 'OFFLINE') return;
    this.#data = undefined;
    const retry = (): void => {
      fill(this.element, loadingState());
      this.refresh();
    };
    fill(this.element, errorNotice(error, button(t.retry, retry)));
  }
}
