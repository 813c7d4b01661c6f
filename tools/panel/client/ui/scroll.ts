// The reader's place in whatever has a `data-scroll` name: across an update, and on Back, Forward and a reload.

const SCROLLER = '[data-scroll]';
/** A fold's summary may be sticky, and then says nothing about the place. */
const LANDMARK = '[data-key]:not(summary, summary *)';
const SCROLL_PAUSE_MS = 150;

type Positions = Record<string, number>;

/** Where this entry of the history was left, for the scrollers whose content has not arrived yet. */
let awaited: Positions = {};

/**
 * Notes what is at the top of each scroller in or around `area`. The function that it returns brings the element with
 * that key back to the same height, however much has come or gone above it.
 */
export function holdScroll(area: HTMLElement): () => void {
  const scrollers = (): HTMLElement[] =>
    [area.closest<HTMLElement>(SCROLLER) ?? [], ...area.querySelectorAll<HTMLElement>(SCROLLER)].flat();
  const landmarksOf = (scroller: HTMLElement): HTMLElement[] => [
    ...(area.contains(scroller) ? scroller : area).querySelectorAll<HTMLElement>(LANDMARK),
  ];
  const places = scrollers()
    .filter(({ scrollTop }) => scrollTop > 0)
    .map((scroller) => {
      const landmark = landmarksOf(scroller).find((element) => isInView(element, scroller));
      const { dataset, scrollTop } = scroller;
      return { name: dataset.scroll, scrollTop, key: landmark?.dataset.key, top: landmark ? topOf(landmark) : 0 };
    });
  return () => {
    for (const { name, scrollTop, key, top } of places) {
      const scroller = scrollers().find(({ dataset }) => dataset.scroll === name);
      if (!scroller) continue;
      // Around a change that is out of view, the browser keeps the place itself.
      if (area.contains(scroller)) scroller.scrollTop = scrollTop;
      const landmark = landmarksOf(scroller).find(({ dataset }) => dataset.key === key);
      if (landmark?.checkVisibility()) scroller.scrollTop += topOf(landmark) - top;
    }
  };
}

/** From now on, each entry of the history knows how far it was scrolled. */
export function recordScrolling(): void {
  let pause: ReturnType<typeof setTimeout> | undefined;
  const record = (): void => {
    const scrollers = [...document.querySelectorAll<HTMLElement>(SCROLLER)];
    const scrolled = scrollers.filter(({ scrollTop }) => scrollTop > 0);
    const positions = Object.fromEntries(scrolled.map(({ dataset, scrollTop }) => [dataset.scroll, scrollTop]));
    history.replaceState({ positions: { ...positions, ...awaited } }, '');
  };
  const recordSoon = (): void => {
    clearTimeout(pause);
    pause = setTimeout(record, SCROLL_PAUSE_MS);
  };
  const yieldToReader = (): void => {
    awaited = {};
  };
  addEventListener('scroll', recordSoon, true);
  for (const type of ['click', 'change', 'beforeunload']) addEventListener(type, record, true);
  for (const type of ['wheel', 'pointerdown', 'keydown']) addEventListener(type, yieldToReader, true);
}

/** Call it on arriving at an entry of the history, before anything is drawn. */
export function recallScroll(): void {
  awaited = { ...history.state?.positions };
}

/** Call it when content has arrived. */
export function resumeScroll(): void {
  for (const scroller of document.querySelectorAll<HTMLElement>(SCROLLER)) {
    const name = scroller.dataset.scroll ?? '';
    const position = awaited[name];
    if (position === undefined) continue;
    scroller.scrollTop = position;
    // What is there may only be standing in until the next page arrives.
    if (scroller.scrollTop >= position - 1 && !scroller.querySelector('[aria-busy]')) delete awaited[name];
  }
}

function isInView(element: HTMLElement, scroller: HTMLElement): boolean {
  const depth = topOf(element) - topOf(scroller);
  return depth >= 0 && depth < scroller.clientHeight && element.checkVisibility();
}

function topOf(element: HTMLElement): number {
  return element.getBoundingClientRect().top;
}
