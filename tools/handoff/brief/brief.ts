import { groupBy } from '../../lib/collections/group-by.ts';
import type { Surroundings } from '../../lib/places/user-folders.ts';
import { cutMiddle, sizeOf } from '../../lib/text/budget.ts';
import { oneLine } from '../../lib/text/printable.ts';
import { loadTemplate } from '../../lib/text/template.ts';
import { commandLine } from '../../lib/text/wording.ts';
import type { Payload } from '../payload.ts';
import { lossNotice } from '../store/loss.ts';
import { allocate } from './allocate.ts';
import { contentOf, inPageOrder } from './content.ts';
import { describeOrigin, importNotice, titleSuffix } from './heading.ts';
import type { Item, Rendered } from './item.ts';
import { notShown, notShownInShort } from './not-shown.ts';
import { type Allocation, Page } from './page.ts';
import { layoutFor, layoutOf, SECTIONS, type Section } from './sections.ts';

const MAX_ID_LENGTH = 120;
const SMALL_BRIEF_BYTES = 2000;
const MIN_SHRINK_BYTES = 16;
/** A hint may list one more turn for each so many bytes of the brief. */
const BYTES_PER_LISTED_TURN = 250;

/** What is known of those for whom a brief is written anew. */
export interface Readership {
  /** Their folder lacks some of the session's work. */
  readonly lacksWork?: boolean;
  /** The session's user is not theirs. */
  readonly isForOthers?: boolean;
}

/** The same payload and size always give the same brief. */
export function renderBrief(
  payload: Payload,
  maxBytes: number,
  surroundings: Surroundings,
  { lacksWork, isForOthers }: Readership = {},
): string {
  const template = loadTemplate('brief.md', surroundings);
  const show = commandLine(['handoff', 'show', oneLine(payload.id).slice(0, MAX_ID_LENGTH)], 'linux');
  const isOwn = !payload.imported && !isForOthers;
  const frame = {
    title: titleSuffix(payload),
    // The notice of lost turns goes into the origin, so that a user's own template cannot leave it out.
    origin: [describeOrigin(payload), payload.loss && lossNotice(payload.loss)].filter(Boolean).join('\n\n'),
    own: isOwn ? 'yes' : '',
    imported: isOwn ? '' : 'yes',
    showTurn: `${show} --turns N`,
    notShown: '',
  };
  const layout = layoutOf(template, frame);
  const content = contentOf(payload, layout, lacksWork);
  const items = inPageOrder(content).filter(({ section }) => layout(section));
  const cuts = { items, omitted: payload.omitted, show, maxListed: Math.ceil(maxBytes / BYTES_PER_LISTED_TURN) };
  const countCuts = maxBytes < SMALL_BRIEF_BYTES ? notShownInShort : notShown;
  const render = (shown: Allocation): string =>
    template({ ...frame, ...sectionTexts(items, shown), notShown: countCuts({ ...cuts, shown }) });

  // Headings and the count of cuts depend on what is shown, so the room is found by trying.
  let room = maxBytes - sizeOf(render(new Map(items.map((item) => [item, { text: '', whole: true }]))));
  for (;;) {
    const page = new Page(items, room);
    allocate(page, content);
    const brief = render(page.shown);
    const excess = sizeOf(brief) - maxBytes;
    if (excess <= 0) return brief;
    if (room <= 0) return cutMiddle(brief, maxBytes).text;
    room -= Math.max(Math.min(excess, Math.ceil(room / 8)), MIN_SHRINK_BYTES);
  }
}

/** These sections of the brief with nothing cut. */
export function renderSections(payload: Payload, sections: readonly Section[]): string {
  const layout = layoutFor(sections);
  const items = inPageOrder(contentOf(payload, layout)).filter(({ section }) => sections.includes(section));
  const whole = new Map(items.map((item) => [item, (item.uncapped ?? item).render(Number.MAX_SAFE_INTEGER)]));
  const texts = sectionTexts(items, whole);
  const parts = sections.flatMap((section) => (texts[section] ? `## ${section}\n${texts[section]}\n` : []));
  const notice = payload.imported && parts.length > 0 ? [`${importNotice(payload.imported)}\n`] : [];
  return [...notice, ...parts].join('\n');
}

function sectionTexts(items: readonly Item[], shown: ReadonlyMap<Item, Rendered | undefined>): Record<string, string> {
  const bySection = groupBy(items, ({ section }) => section);
  const textOf = (section: Section): string =>
    (bySection.get(section) ?? [])
      .map((item) => shown.get(item)?.text)
      .filter((text) => text !== undefined)
      .join('\n')
      .trimEnd();
  return Object.fromEntries(SECTIONS.map((section) => [section, textOf(section)]));
}
